package dev.loopwright.engine;

import dev.loopwright.analysis.target.TargetProvider;
import dev.loopwright.engine.profile.Recorder;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.lower.ThreadRuntime;
import dev.loopwright.ir.text.IrException;
import dev.loopwright.ir.text.IrModule;
import dev.loopwright.ir.text.Spellings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Runs given passes over one file of IR. Several threads may share it. */
public final class Engine {
    private final List<TargetProvider> providers;

    /** The output, and what became of each function that had passes to run. */
    @SuppressWarnings("ArrayRecordComponent") // Files are large; a defensive copy would double the heap.
    public record Result(byte[] ir, List<FunctionReport> functions) {}

    public Engine(List<TargetProvider> providers) {
        this.providers = List.copyOf(providers);
    }

    /**
     * @param orders the passes for a function, by its name
     * @throws InvalidIrException if the input is malformed
     * @throws OptimizerFault if the run is strict and a step fails
     */
    public Result optimize(
            String file,
            byte[] ir,
            java.util.function.Function<String, List<Stage>> orders,
            TargetOverride override,
            Controls controls) {
        try (Steps steps = new Steps(controls)) {
            IrModule module = steps.timed("read", () -> IrModule.read(file, ir, controls.machine()));
            Targets targets = new Targets(providers, module, override);
            boolean unrollBanned = module.bansUnrollingEverywhere();
            Optional<Recorder> recorder = controls.profiling().recordInto().map(path -> new Recorder(module, path));
            List<FunctionReport> reports = new ArrayList<>();
            for (String name : module.functionNames()) {
                Function function = steps.timed("read", () -> module.function(name));
                String readable = Spellings.readable(name);
                List<Stage> order = orders.apply(readable).stream()
                        .sorted(Comparator.comparing(stage -> stage.provider().runsLast()))
                        .toList();
                if (!order.isEmpty()) {
                    FunctionRun run = new FunctionRun(function, readable, order, steps, controls, recorder);
                    reports.add(run.optimize(targets, module, unrollBanned));
                }
            }
            recorder.ifPresent(Recorder::finish);
            ThreadRuntime.addIfCalled(module);
            return new Result(steps.timed("print", module::print), reports);
        } catch (IrException e) {
            throw new InvalidIrException(file, e);
        }
    }
}
