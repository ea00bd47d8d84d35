package dev.loopwright.pipeline.report;

import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.engine.NestReport;
import dev.loopwright.engine.profile.Measurement;
import dev.loopwright.engine.profile.Profile;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.pass.Remark;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The three answers for one nest: how much time it takes, what became of it, and what the user could change. */
public record Standing(FileReport file, String function, NestReport nest, Optional<Measurement> measured) {
    private static final double MOSTLY = 0.5;

    /** By measured time, and the nests that have none by their estimates. */
    public static List<Standing> of(List<FileReport> files, Profile profile) {
        return files.stream()
                .flatMap(file -> file.functions().stream()
                        .flatMap(function -> function.nests().stream()
                                .map(nest -> new Standing(
                                        file,
                                        function.name(),
                                        nest,
                                        profile.of(Profile.Key.of(nest.location(), function.name(), nest.key()))))))
                .sorted(Comparator.comparingDouble(Standing::nanoseconds)
                        .thenComparingDouble(each -> each.nest.cycles())
                        .reversed())
                .toList();
    }

    Profile.Key key() {
        return Profile.Key.of(nest.location(), function, nest.key());
    }

    public double nanoseconds() {
        return measured.map(each -> Math.max(0, each.nanoseconds())).orElse(0.0);
    }

    String outcome() {
        if (!nest.changedBy().isEmpty()) {
            return failingCheck().isPresent() ? "falls back" : "optimized";
        }
        return miss().isPresent()
                ? "refused"
                : lastRemark().filter(last -> last.name().equals("LeftToLlvm")).isPresent()
                        ? "left to LLVM"
                        : "unchanged";
    }

    String cause() {
        if (nest.changedBy().isEmpty()) {
            return miss().or(this::lastRemark).map(Remark::cause).orElse("");
        }
        return failingCheck()
                .map(check ->
                        "in " + PlainText.percent(check.value()) + " of the calls, the check fails that " + check.at())
                .orElseGet(() -> "by " + String.join(", ", nest.changedBy())
                        + miss().map(left -> "; " + left.cause()).orElse(""));
    }

    String nextStep() {
        return failingCheck()
                .map(check -> (check.at().startsWith(Assumption.Kind.OVERLAP.meaning())
                                        || check.at().startsWith(Assumption.Kind.DISTANCE.meaning()))
                                && !check.at().contains("within one array")
                        ? "pass arrays that do not overlap"
                        : "")
                .or(() -> miss().flatMap(remark -> remark.argument(Message.REMEDY)))
                .orElse("");
    }

    /** One that the user can do something about, or else that of the last pass. */
    Optional<Remark> miss() {
        List<Remark> misses = nest.remarks().stream()
                .filter(remark -> remark.kind() == Remark.Kind.MISSED || remark.kind() == Remark.Kind.FAILED)
                .toList();
        return misses.stream()
                .filter(remark -> remark.argument(Message.REMEDY).isPresent())
                .findFirst()
                .or(() -> misses.stream().reduce((earlier, later) -> later));
    }

    private Optional<Remark> lastRemark() {
        return nest.remarks().stream().reduce((earlier, later) -> later);
    }

    /** The one that fails most, if together they turn most calls away. */
    private Optional<Measurement.Ratio> failingCheck() {
        List<Measurement.Ratio> checks = measured
                .filter(unused -> !nest.changedBy().isEmpty())
                .stream()
                .flatMap(each -> each.checks().stream())
                .filter(check -> check.of() > 0)
                .toList();
        return checks.stream()
                .max(Comparator.comparingDouble(Measurement.Ratio::value))
                .filter(most ->
                        checks.stream().mapToDouble(Measurement.Ratio::value).sum() >= MOSTLY);
    }

    /** What the profile has, one fact to a line. */
    List<String> facts() {
        return measured.stream()
                .flatMap(each -> Stream.of(
                                Stream.of(PlainText.count(Math.round(each.calls()), "call") + ", "
                                        + PlainText.time(nanoseconds() / each.calls()) + " each"),
                                facts(
                                        each.loops(),
                                        loop -> "the loop" + line(loop.at(), "^(-?\\d+):.*") + " typically makes "
                                                + PlainText.count(Math.round(loop.value()), "trip")),
                                facts(
                                        each.conditions(),
                                        fork -> "the condition" + line(fork.at(), "^(-?\\d+):.*") + " leads to the code"
                                                + line(fork.at(), ".*>(-?\\d+)$") + " in "
                                                + PlainText.percent(fork.value()) + " of its tests"),
                                facts(
                                        each.checks().stream()
                                                .filter(check -> check.sum() > 0)
                                                .toList(),
                                        check -> PlainText.percent(check.value())
                                                + " of the calls fall back at the check that " + check.at()),
                                facts(
                                        each.arms(),
                                        arm -> "the fast arm runs in " + PlainText.percent(arm.value())
                                                + " of the tests that " + arm.at()))
                        .flatMap(lines -> lines))
                .toList();
    }

    private static Stream<String> facts(
            List<Measurement.Ratio> ratios, java.util.function.Function<Measurement.Ratio, String> fact) {
        return ratios.stream().filter(ratio -> ratio.of() > 0).map(fact);
    }

    private String line(String at, String distance) {
        SourceLocation start = nest.location();
        String lines = at.replaceFirst(distance, "$1");
        return !lines.matches("-?\\d{1,8}")
                ? ""
                : " at "
                        + new SourceLocation(start.file(), start.line() + Integer.parseInt(lines), 0, start.inIr())
                                .seenFrom(start);
    }
}
