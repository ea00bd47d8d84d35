package dev.loopwright.engine;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.canon.Canonicalizer;
import dev.loopwright.analysis.canon.Repairs;
import dev.loopwright.analysis.lift.LiftedNest;
import dev.loopwright.analysis.lift.Neighbours;
import dev.loopwright.analysis.lift.NestFinder;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.analysis.verdict.Remedies;
import dev.loopwright.engine.profile.FunctionProfile;
import dev.loopwright.engine.profile.Recorder;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.text.IrModule;
import dev.loopwright.ir.text.Verifier;
import dev.loopwright.pass.Remark;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Takes one function from its text to its optimized form. A fault leaves it as it was. */
final class FunctionRun {
    /** What a loop that could not be lifted is taken to make. */
    private static final int UNKNOWN_TRIPS = 30;

    private final Function function;
    private final String name;
    private final List<Stage> order;
    private final Steps steps;
    private final Controls controls;
    private final SourceLocation start;
    private final Optional<Recorder> recorder;

    /** Why neighbouring nests were not joined. */
    private final List<Remark> objections = new ArrayList<>();

    FunctionRun(
            Function function,
            String name,
            List<Stage> order,
            Steps steps,
            Controls controls,
            Optional<Recorder> recorder) {
        this.recorder = recorder;
        this.function = function;
        this.name = name;
        this.order = order;
        this.steps = steps;
        this.controls = controls;
        this.start = function.start();
    }

    /** Puts the function into the module if it has changed and is valid. */
    FunctionReport optimize(Targets targets, IrModule module, boolean unrollBanned) {
        if (!NestFinder.hasCycle(function)) {
            return report(List.of());
        }
        Optional<Target> target = targets.of(function);
        Optional<Reason> refusal = FunctionReasons.refusal(function)
                .or(() -> target.flatMap(known -> FunctionReasons.excessPrecision(function, known)));
        if (refusal.isPresent() || target.isEmpty()) {
            Reason reason = refusal.orElseGet(() -> FunctionReasons.unknownTarget(targets.triple()));
            return report(List.of(onFunction(Remark.Kind.MISSED, reason)));
        }
        try {
            List<NestReport> nests = new ArrayList<>();
            if (targets.triple().isEmpty()) {
                nests.add(onFunction(Remark.Kind.NOTE, FunctionReasons.NO_TRIPLE));
            }
            boolean unrolls = unrollBanned && !function.attributes().has("optsize");
            boolean repaired = steps.contained(name, PassCatalog.LIFT, () -> Repairs.apply(function, unrolls));
            Optimized optimized =
                    optimizeNests(target.get(), () -> onlyRepaired(module.function(function.name()), unrolls));
            nests.addAll(optimized.nests);
            if (recorder.isPresent()
                    || nests.stream().anyMatch(nest -> !nest.changedBy().isEmpty())) {
                module.replace(optimized.function);
            } else if (repaired) {
                module.replace(
                        steps.contained(name, "lower", () -> onlyRepaired(module.function(function.name()), unrolls)));
                nests.add(onFunction(Remark.Kind.NOTE, FunctionReasons.REPAIRED));
            }
            return report(nests);
        } catch (OptimizerFault fault) {
            if (controls.strict()) {
                throw fault;
            }
            StringWriter trace = new StringWriter();
            fault.printStackTrace(new PrintWriter(trace));
            NestReport failure = onFunction(Remark.Kind.FAILED, FunctionReasons.fault(fault));
            return new FunctionReport(name, List.of(failure), Optional.of(trace.toString()));
        }
    }

    /** Lifting has reshaped the other copy. */
    private static Function onlyRepaired(Function asWritten, boolean unrolls) {
        Repairs.apply(asWritten, unrolls);
        Verifier.verify(asWritten);
        return asWritten;
    }

    /** @param function this run's own, or a copy of it in which nests were joined */
    private record Optimized(Function function, List<NestReport> nests) {}

    private Optimized optimizeNests(Target target, Supplier<Function> copies) {
        FunctionProfile profile = lifting(() -> {
            Canonicalizer.run(function);
            return new FunctionProfile(function, name, controls.profiling().known());
        });
        NestFinder.Found found = lifting(() -> NestFinder.find(function));
        boolean mayJoin = order.stream().anyMatch(stage -> stage.provider().joinsNests())
                && lifting(() -> !Neighbours.among(function, found.nests()).isEmpty()
                        || Canonicalizer.callsLoops(function, found.nests().size()));
        return (mayJoin ? joined(lifting(copies), target) : Optional.<Optimized>empty())
                .orElseGet(() -> finish(function, target, profile, List.of(), found));
    }

    /** Lifting neighbours together reshapes a function, so it is tried on a copy. Their own nests stay, as the fallback. */
    private Optional<Optimized> joined(Function copy, Target target) {
        FunctionProfile profile = lifting(() -> {
            Canonicalizer.withCalledLoops(copy);
            return new FunctionProfile(copy, name, controls.profiling().known());
        });
        Analyses analyses = new Analyses(copy, target);
        List<Outcome> joined = new ArrayList<>();
        for (LiftedNest lifted : lifting(() -> Neighbours.lift(
                copy, Neighbours.among(copy, NestFinder.find(copy).nests())))) {
            NestRun run = new NestRun(name, lifted.nest(), analyses, copy.globals(), steps, controls);
            if (run.joins(order)) {
                joined.add(outcomeOf(
                        run,
                        lifted,
                        "joined-" + profile.keyOf(lifted.loop().children().get(0))));
            } else {
                objections.addAll(run.objectionsToJoining(order));
            }
        }
        return joined.isEmpty()
                ? Optional.empty()
                : Optional.of(finish(copy, target, profile, joined, lifting(() -> NestFinder.find(copy))));
    }

    private Optimized finish(
            Function chosen, Target target, FunctionProfile profile, List<Outcome> joined, NestFinder.Found found) {
        Analyses analyses = new Analyses(chosen, target);
        List<Outcome> single = optimize(found, analyses, profile);
        List<Outcome> outcomes = Stream.concat(joined.stream(), single.stream()).toList();
        profile.removeWeights();
        if (recorder.isPresent()
                || outcomes.stream().anyMatch(outcome -> outcome.change().isPresent())) {
            steps.contained(
                    name,
                    "lower",
                    () -> new FunctionLowering(chosen, name, analyses, recorder).lower(outcomes, joined.size()));
        }
        return new Optimized(
                chosen,
                Abridgement.oncePerLoop(outcomes.stream()
                        .map(outcome -> outcome.report().answering(objections, controls.ignoreCost()))
                        .sorted(Comparator.comparingInt(nest -> nest.location().line()))
                        .toList()));
    }

    private <T> T lifting(Supplier<T> step) {
        return steps.contained(name, PassCatalog.LIFT, step);
    }

    private Outcome outcomeOf(NestRun run, LiftedNest lifted, String key) {
        Optional<Outcome.Change> change = run.finish()
                .map(nest -> new Outcome.Change(lifted, nest, recorder.isPresent() ? run.fingerprint() : ""));
        return new Outcome(run.report(key, runsOf(lifted.loop())), Optional.of(lifted.loop()), true, change);
    }

    /** The nests that take the most time have the first claim on the function's budget for new code. */
    private List<Outcome> optimize(NestFinder.Found found, Analyses analyses, FunctionProfile profile) {
        List<Outcome> outcomes = new ArrayList<>();
        for (NestFinder.Refusal refusal : found.refusals()) {
            NestReport report = NestReport.unlifted(
                    name,
                    refusal,
                    refusal.loop().map(profile::keyOf).orElse("cycle"),
                    refusal.loop().map(FunctionRun::roughCycles).orElse(0.0));
            outcomes.add(new Outcome(report, refusal.loop(), false, Optional.empty()));
        }
        for (LiftedNest lifted : found.nests().stream()
                .sorted(Comparator.comparingDouble(nest -> -profile.nanosecondsIn(nest.loop())))
                .toList()) {
            analyses.costs().expect(lifted.nest(), profile.tripsIn(lifted.loop()));
            NestRun run = new NestRun(name, lifted.nest(), analyses, function.globals(), steps, controls);
            run.through(order);
            if (lifted.otherwise().isPresent() && !run.gainsClearly()) {
                outcomes.addAll(optimize(lifting(lifted.otherwise().get()), analyses, profile));
            } else {
                outcomes.add(outcomeOf(run, lifted, profile.keyOf(lifted.loop())));
            }
        }
        return outcomes;
    }

    private static double runsOf(NaturalLoop loop) {
        return loop.parent() == null ? 1 : UNKNOWN_TRIPS * runsOf(loop.parent());
    }

    /** Without the loops inside it, which are nests of their own. */
    private static double roughCycles(NaturalLoop loop) {
        return runsOf(loop)
                * UNKNOWN_TRIPS
                * loop.blocks().stream()
                        .filter(block -> loop.children().stream().noneMatch(inner -> inner.contains(block)))
                        .flatMap(block -> block.instructions().stream())
                        .filter(each -> !each.isDebug())
                        .count();
    }

    private NestReport onFunction(Remark.Kind kind, Reason reason) {
        return NestReport.onFunction(Remark.of(kind, PassCatalog.LIFT, name, start, Remedies.addTo(reason.message())));
    }

    private FunctionReport report(List<NestReport> nests) {
        return new FunctionReport(name, nests, Optional.empty());
    }
}
