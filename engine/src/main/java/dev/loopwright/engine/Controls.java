package dev.loopwright.engine;

import dev.loopwright.engine.profile.Profiling;
import dev.loopwright.ir.text.Machine;
import java.time.Duration;

/**
 * How a run behaves, apart from which passes it runs.
 *
 * @param ignoreCost apply each legal transformation
 * @param strict let a fault of the optimizer end the run, rather than keep the function as it was
 * @param describe record each nest's pseudo-C and estimated cost
 * @param verifyEach run the verifier and the validator after each pass that changes a nest
 * @param budget how long one step may take on one function or nest before it counts as a fault
 */
public record Controls(
        boolean ignoreCost,
        boolean strict,
        boolean describe,
        boolean verifyEach,
        Duration budget,
        Observer observer,
        Machine machine,
        Profiling profiling) {
    public static final Duration DEFAULT_BUDGET = Duration.ofSeconds(60);

    public static Controls of(boolean ignoreCost, boolean strict) {
        return new Controls(
                ignoreCost,
                strict,
                false,
                false,
                DEFAULT_BUDGET,
                new Observer() {},
                Machine.AS_WRITTEN,
                Profiling.NONE);
    }

    public Controls describing() {
        return new Controls(ignoreCost, strict, true, verifyEach, budget, observer, machine, profiling);
    }

    public Controls verifyingEach() {
        return new Controls(ignoreCost, strict, describe, true, budget, observer, machine, profiling);
    }

    public Controls within(Duration limit) {
        return new Controls(ignoreCost, strict, describe, verifyEach, limit, observer, machine, profiling);
    }

    public Controls observedBy(Observer watcher) {
        return new Controls(ignoreCost, strict, describe, verifyEach, budget, watcher, machine, profiling);
    }

    public Controls on(Machine other) {
        return new Controls(ignoreCost, strict, describe, verifyEach, budget, observer, other, profiling);
    }

    public Controls with(Profiling other) {
        return new Controls(ignoreCost, strict, describe, verifyEach, budget, observer, machine, other);
    }
}
