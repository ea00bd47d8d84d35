package dev.loopwright.engine;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.ir.Globals;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.PseudoC;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.pass.NestPass;
import dev.loopwright.pass.Remark;
import dev.loopwright.pass.SchedulePass;
import dev.loopwright.transform.Finding;
import dev.loopwright.transform.Schedule;
import dev.loopwright.transform.Version;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes one nest through the passes, and keeps what they said. */
final class NestRun {
    private static final double CLEAR_GAIN = 1.25;

    private final String function;
    private final Nest original;
    private final Analyses analyses;
    private final Globals globals;
    private final Steps steps;
    private final Controls controls;
    private final List<Said> said = new ArrayList<>();
    private final List<String> changedBy = new ArrayList<>();
    private Schedule schedule;
    private Nest current;

    NestRun(String function, Nest original, Analyses analyses, Globals globals, Steps steps, Controls controls) {
        this.globals = globals;
        this.function = function;
        this.original = original;
        this.analyses = analyses;
        this.steps = steps;
        this.controls = controls;
        this.schedule = Schedule.of(original, analyses);
        this.current = original;
    }

    void through(List<Stage> order) {
        Supplier<String> lifted = () -> print(original);
        controls.observer()
                .ran(
                        new Observer.Step(PassCatalog.LIFT, function, original.location()),
                        false,
                        lifted,
                        lifted,
                        () -> "");
        order.forEach(this::run);
    }

    /** For neighbouring nests as one. Returns false, and stops early, unless a pass joins some of them. */
    boolean joins(List<Stage> order) {
        int end = IntStream.rangeClosed(1, order.size())
                .filter(count -> order.get(count - 1).provider().joinsNests())
                .max()
                .orElse(0);
        through(order.subList(0, end));
        if (order.stream().noneMatch(stage -> stage.provider().joinsNests() && changedBy.contains(stage.name()))) {
            return false;
        }
        schedule = Version.onlyForLargeData(schedule.forPass(PassCatalog.LIFT));
        current = schedule.nest();
        order.subList(end, order.size()).forEach(this::run);
        return true;
    }

    List<Remark> objectionsToJoining(List<Stage> order) {
        return said.stream()
                .filter(each -> order.stream()
                        .anyMatch(stage -> stage.name().equals(each.pass())
                                && stage.provider().joinsNests()))
                .flatMap(each -> each.findings().stream()
                        .filter(finding -> finding.kind() == Finding.Kind.MISSED)
                        .map(finding -> each.remarkOf(finding, function, original.location())))
                .toList();
    }

    /** Whether the passes have done more than a vectorizer of inner loops would. */
    boolean gainsClearly() {
        return !changedBy.isEmpty()
                && (controls.ignoreCost()
                        || analyses.estimatedCycles(original) > CLEAR_GAIN * analyses.estimatedCycles(current));
    }

    /** The nest to lower, if any pass changed it. */
    Optional<Nest> finish() {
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
        Schedule start = schedule.forPass(stage.name());
        Schedule done = steps.contained(
                function, stage.name(), () -> apply(stage.provider().create(stage.options()), start, context));
        Nest after = done.nest();
        boolean changed = !after.body().equals(before.body());
        if (changed) {
            if (controls.verifyEach()) {
                verify(stage, after, context);
            }
            schedule = done;
            current = after;
            changedBy.add(stage.name());
        }
        Stream<Finding> inSourceOrder = done.findings().stream()
                .skip(start.findings().size())
                .sorted(Comparator.comparingInt(finding -> finding.location().line()));
        said.add(new Said(
                stage.name(),
                Stream.concat(inSourceOrder, context.findings().stream()).toList()));
        controls.observer().ran(step, changed, () -> print(before), () -> print(after), schedule::toString);
    }

    private Schedule apply(NestPass pass, Schedule start, StepContext context) {
        if (pass instanceof SchedulePass scheduling) {
            return Objects.requireNonNull(scheduling.schedule(start, context));
        }
        Nest after = Objects.requireNonNull(pass.run(current, context));
        return start.rewritten("rewrite the nest", after.body(), after.assumptions());
    }

    private void verify(Stage stage, Nest changed, StepContext context) {
        TreeChecks checks = new TreeChecks(analyses.aliasing());
        steps.contained(function, stage.name(), () -> checks.check(original, changed))
                .ifPresent(reason -> context.note(original.location(), reason));
    }

    /** @param runs how often the loops around the nest are taken to run it */
    NestReport report(String key, double runs) {
        Abridgement told = new Abridgement(
                function,
                original,
                said.stream().map(each -> each.about(current)).toList(),
                () -> steps.contained(function, "describe", this::gainsClearly));
        Optional<NestReport.Description> description = controls.describe()
                ? Optional.of(steps.contained(function, "describe", this::describe))
                : Optional.empty();
        double cycles = controls.describe()
                ? runs * steps.contained(function, "describe", () -> analyses.estimatedCycles(current))
                : 0;
        return new NestReport(
                original.location(),
                key,
                cycles,
                List.copyOf(changedBy),
                controls.ignoreCost() ? told.everything() : told.remarks(),
                told.everything(),
                description);
    }

    /** Tells the new code from that of other builds. */
    String fingerprint() {
        return changedBy.isEmpty() ? "" : Integer.toHexString(print(current).hashCode());
    }

    private String print(Nest nest) {
        return PseudoC.print(nest, new Notation(globals::labelOf));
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
        return new NestReport.Description(
                lastLine, print(original), print(current), schedule.toString(), assumptions, gain);
    }
}
