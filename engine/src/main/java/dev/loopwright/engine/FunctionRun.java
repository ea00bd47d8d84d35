package dev.loopwright.engine;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.canon.Canonicalizer;
import dev.loopwright.analysis.canon.Repairs;
import dev.loopwright.analysis.lift.LiftedNest;
import dev.loopwright.analysis.lift.NestFinder;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.lower.NestLowering;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.text.IrModule;
import dev.loopwright.ir.text.Verifier;
import dev.loopwright.pass.Remark;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Takes one function from its text to its optimized form. A fault leaves it as it was. */
final class FunctionRun {
    private final Function function;
    private final String name;
    private final List<Stage> order;
    private final Steps steps;
    private final Controls controls;
    private final SourceLocation start;

    FunctionRun(Function function, String name, List<Stage> order, Steps steps, Controls controls) {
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
            nests.addAll(optimizeNests(target.get()));
            if (nests.stream().anyMatch(nest -> !nest.changedBy().isEmpty())) {
                module.replace(function);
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

    private List<NestReport> optimizeNests(Target target) {
        NestFinder.Found found = steps.contained(name, PassCatalog.LIFT, () -> {
            Canonicalizer.run(function);
            return NestFinder.find(function);
        });
        List<Change> changed = new ArrayList<>();
        List<NestReport> reports = optimize(found, new Analyses(function, target), changed);
        if (!changed.isEmpty()) {
            steps.contained(name, "lower", () -> lower(changed));
        }
        reports.sort(Comparator.comparingInt(nest -> nest.location().line()));
        return reports;
    }

    private List<NestReport> optimize(NestFinder.Found found, Analyses analyses, List<Change> changed) {
        List<NestReport> reports = new ArrayList<>();
        for (NestFinder.Refusal refusal : found.refusals()) {
            reports.add(NestReport.unlifted(
                    Remark.of(Remark.Kind.MISSED, PassCatalog.LIFT, name, refusal.location(), refusal.reason())));
        }
        for (LiftedNest lifted : found.nests()) {
            NestRun run = new NestRun(name, lifted.nest(), analyses, steps, controls);
            run.through(order);
            if (lifted.otherwise().isPresent() && !run.gainsClearly()) {
                reports.addAll(optimize(
                        steps.contained(
                                name, PassCatalog.LIFT, lifted.otherwise().get()),
                        analyses,
                        changed));
            } else {
                run.finish().ifPresent(nest -> changed.add(new Change(lifted, nest)));
                reports.add(run.report());
            }
        }
        return reports;
    }

    private record Change(LiftedNest before, Nest after) {}

    private Function lower(List<Change> changes) {
        changes.forEach(
                change -> NestLowering.replace(function, change.before.site(), change.before.nest(), change.after));
        function.removeUnreachableBlocks();
        Verifier.forgetLostDebugValues(function);
        Verifier.verify(function);
        function.helpers().forEach(Verifier::verify);
        return function;
    }

    private NestReport onFunction(Remark.Kind kind, Reason reason) {
        return NestReport.onFunction(Remark.of(kind, PassCatalog.LIFT, name, start, reason));
    }

    private FunctionReport report(List<NestReport> nests) {
        return new FunctionReport(name, nests, Optional.empty());
    }
}
