package dev.loopwright.engine;

import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.pass.Remark;
import dev.loopwright.transform.Finding;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Picks from all that the passes said about a nest what a reader needs. A miss is something that would have paid. */
record Abridgement(String function, Nest original, List<Said> passes, BooleanSupplier hasGained) {
    List<Remark> everything() {
        return passes.stream()
                .flatMap(said -> said.findings().stream().map(finding -> remarkOf(said, finding)))
                .distinct()
                .toList();
    }

    List<Remark> remarks() {
        List<Remark> remarks = new ArrayList<>();
        for (int index = 0; index < passes.size(); index++) {
            Said said = passes.get(index);
            List<Said> later = passes.subList(index + 1, passes.size());
            List<Finding> weighty = said.findings().stream()
                    .filter(finding ->
                            !isMinor(finding) && !isOvertaken(said, finding, later) && !isOfTheTiling(said, finding))
                    .toList();
            weighty.stream()
                    .map(finding -> remarkOf(said, finding))
                    .map(remark -> isForThePrice(remark) ? remark.asNote() : remark)
                    .forEach(remarks::add);
            if (weighty.isEmpty()
                    && later.stream().allMatch(each -> each.findings().isEmpty())) {
                said.findings()
                        .forEach(finding -> remarks.add(remarkOf(said, finding).asNote()));
            }
        }
        return remarks.stream().distinct().toList();
    }

    private Remark remarkOf(Said said, Finding finding) {
        return said.remarkOf(finding, function, original.location());
    }

    /** Tiles bring loops of their own, which stand at the nest's line. Beside the vectors there, a note on those says nothing. */
    private boolean isOfTheTiling(Said said, Finding finding) {
        Predicate<Finding> changedHere =
                each -> each.kind() == Finding.Kind.APPLIED && each.location().equals(finding.location());
        return (finding.kind() == Finding.Kind.NOTE || isForThePrice(remarkOf(said, finding)))
                && said.findings().stream().anyMatch(changedHere)
                && passes.stream()
                        .takeWhile(earlier -> !earlier.equals(said))
                        .flatMap(earlier -> earlier.findings().stream())
                        .filter(changedHere)
                        .anyMatch(each -> each.reason().message().name().equals("RegisterTiled"));
    }

    private static boolean isMinor(Finding finding) {
        return finding.kind() != Finding.Kind.FAILED
                && finding.reason().message().isMinor();
    }

    private static boolean isForThePrice(Remark remark) {
        return remark.kind() == Remark.Kind.MISSED
                && Set.of("NotProfitable", "WouldLose").contains(remark.name())
                && remark.argument(Message.REMEDY).isEmpty();
    }

    /** Whether another pass made up for it in that loop, or one around it. A pass that gets a second turn speaks of its first. */
    private boolean isOvertaken(Said said, Finding finding, List<Said> later) {
        if (finding.kind() != Finding.Kind.MISSED) {
            return false;
        }
        Set<SourceLocation> around = Trees.all(original.body(), Node.Loop.class).stream()
                .filter(loop -> Trees.all(List.of(loop), Node.Loop.class).stream()
                        .anyMatch(inner -> inner.location().equals(finding.location())))
                .map(Node::location)
                .collect(Collectors.toSet());
        return later.stream().noneMatch(each -> each.pass().equals(said.pass()))
                && later.stream()
                        .flatMap(each -> each.findings().stream())
                        .anyMatch(work -> work.kind() == Finding.Kind.APPLIED && around.contains(work.location()))
                && hasGained.getAsBoolean();
    }

    /** Passes copy loops, and so does inlining. Each loop of the source keeps its first miss from each pass. */
    static List<NestReport> oncePerLoop(List<NestReport> nests) {
        Set<List<Object>> seen = new HashSet<>();
        return nests.stream()
                .map(nest -> {
                    List<Remark> first = nest.remarks().stream()
                            .filter(remark -> remark.kind() != Remark.Kind.MISSED
                                    || seen.add(List.of(remark.pass(), remark.location())))
                            .toList();
                    return nest.with(
                            first.isEmpty()
                                    ? nest.remarks().stream()
                                            .limit(1)
                                            .map(Remark::asNote)
                                            .toList()
                                    : first);
                })
                .toList();
    }
}
