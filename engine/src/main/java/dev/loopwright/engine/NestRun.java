package dev.loopwright.engine;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.PseudoC;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.pass.Remark;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** Takes one nest through the passes, and keeps what they said. */
final class NestRun {
    private final String function;
    private final Nest original;
    private final Analyses analyses;
    private final Steps steps;
    private final Controls controls;
    private final List<Remark> remarks = new ArrayList<>();
    private final List<String> changedBy = new ArrayList<>();
    private Nest current;

    NestRun(String function, Nest original, Analyses analyses, Steps steps, Controls controls) {
        this.function = function;
        this.original = original;
        this.analyses = analyses;
        this.steps = steps;
        this.controls = controls;
        this.current = original;
    }

    /** The nest to lower, if any pass changed it. */
    Optional<Nest> through(List<Stage> order) {
        Supplier<String> lifted = () -> PseudoC.print(original);
        controls.observer()
                .ran(new Observer.Step(PassCatalog.LIFT, function, original.location()), false, lifted, lifted);
        order.forEach(this::run);
        if (changedBy.isEmpty()) {
            return Optional.empty();
        }
        current = steps.contained(function, "finish", () -> analyses.finish(original, current));
        return Optional.of(current);
    }

    private void run(Stage stage) {
        Observer.Step step = new Observer.Step(stage.name(), function, original.location());
        if (!controls.observer().admit(step)) {
            return;
        }
        Nest before = current;
        StepContext context = new StepContext(step, analyses, controls);
        Nest after = steps.contained(
                function,
                stage.name(),
                () -> Objects.requireNonNull(
                        stage.provider().create(stage.options()).run(before, context)));
        boolean changed = !after.body().equals(before.body());
        if (changed) {
            if (controls.verifyEach()) {
                verify(stage, after, context);
            }
            current = after;
            changedBy.add(stage.name());
        }
        // The arms of a version hold the same source loops, so a pass may say the same thing twice.
        remarks.addAll(new LinkedHashSet<>(context.remarks()));
        controls.observer().ran(step, changed, () -> PseudoC.print(before), () -> PseudoC.print(after));
    }

    private void verify(Stage stage, Nest changed, StepContext context) {
        TreeChecks checks = new TreeChecks(analyses.aliasing());
        steps.contained(function, stage.name(), () -> checks.check(original, changed))
                .ifPresent(reason -> context.note(original.location(), reason));
    }

    NestReport report() {
        return new NestReport(
                original.location(),
                true,
                List.copyOf(changedBy),
                List.copyOf(remarks),
                controls.describe()
                        ? Optional.of(steps.contained(function, "describe", this::describe))
                        : Optional.empty());
    }

    private NestReport.Description describe() {
        SourceLocation first = original.location();
        int lastLine = Trees.all(original.body()).stream()
                .map(Node::location)
                .filter(location -> location.file().equals(first.file()))
                .mapToInt(SourceLocation::line)
                .reduce(first.line(), Math::max);
        List<String> assumptions = changedBy.isEmpty() ? List.of() : PseudoC.assumptions(current);
        double gain = analyses.estimatedCycles(original) / analyses.estimatedCycles(current);
        return new NestReport.Description(lastLine, PseudoC.print(original), PseudoC.print(current), assumptions, gain);
    }
}
