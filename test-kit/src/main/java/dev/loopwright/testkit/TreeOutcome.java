package dev.loopwright.testkit;

import static java.util.stream.Collectors.joining;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.WrittenNest;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.TargetDescription;
import dev.loopwright.analysis.target.TargetProvider;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.engine.PassCatalog;
import dev.loopwright.engine.Stage;
import dev.loopwright.ir.Attributes;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.text.NestText;
import dev.loopwright.pass.PassContext;
import dev.loopwright.pass.PassProvider;
import dev.loopwright.pass.SchedulePass;
import dev.loopwright.transform.Schedule;
import dev.loopwright.validator.TreeVerifier;
import dev.loopwright.validator.Validation;
import dev.loopwright.validator.Validator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.function.Supplier;

/**
 * What one pass makes of a nest that is given as {@linkplain NestText text}. It needs no LLVM. The result is verified and validated.
 *
 * @param text the statements, on one line
 * @param steps the schedule, without passes and lines
 * @param remarks each as its kind and name, such as {@code missed Dependence}
 */
public record TreeOutcome(String text, List<String> steps, List<String> remarks) {
    private record Context(Analyses analyses, boolean ignoreCost) implements PassContext {
        @Override
        public Target target() {
            return analyses.target();
        }

        @Override
        public void trace(String title, Supplier<String> text) {}

        @Override
        public void applied(SourceLocation location, Reason reason) {
            failed(location, reason);
        }

        @Override
        public void missed(SourceLocation location, Reason reason) {
            failed(location, reason);
        }

        @Override
        public void note(SourceLocation location, Reason reason) {
            failed(location, reason);
        }

        @Override
        public void failed(SourceLocation location, Reason reason) {
            throw new AssertionError("a pass with a schedule speaks through it");
        }
    }

    /** @param options as on the command line: {@code flag;option=value} */
    public static TreeOutcome of(PassProvider pass, String options, Nest nest, Analyses analyses, boolean ignoreCost) {
        Stage stage = new PassCatalog(List.of(pass))
                .parse(pass.name() + "<" + options + ">")
                .get(0);
        Schedule done = ((SchedulePass) pass.create(stage.options()))
                .schedule(Schedule.of(nest, analyses).forPass(pass.name()), new Context(analyses, ignoreCost));
        TreeVerifier.verify(done.nest());
        if (Validator.compare(nest, done.nest(), analyses.aliasing()::mayOverlap)
                instanceof Validation.Different different) {
            throw new AssertionError("the validator found a difference " + different);
        }
        return new TreeOutcome(
                NestText.print(done.nest()).lines().skip(1).map(String::strip).collect(joining(" ")),
                done.toString()
                        .lines()
                        .map(line -> line.substring(line.indexOf(": ") + 2))
                        .toList(),
                done.findings().stream()
                        .map(finding -> finding.kind().name().toLowerCase(Locale.ROOT) + " "
                                + finding.reason().message().name())
                        .toList());
    }

    public static TreeOutcome of(PassProvider pass, String options, String text, Target target, boolean ignoreCost) {
        WrittenNest written = WrittenNest.of(text, target);
        return of(pass, options, written.nest(), written.analyses(), ignoreCost);
    }

    /** The target that a function with these features gets. */
    public static Target target(TargetProvider provider, String triple, String... features) {
        return provider.targetFor(
                        new TargetDescription(triple, "", "", List.of(features), Attributes.NONE, OptionalInt.empty()))
                .orElseThrow();
    }
}
