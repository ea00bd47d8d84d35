package dev.loopwright.transform.stages;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.dependence.Dependence;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How many iterations each of some neighbouring loops must stay behind the first, for all to run as one.
 *
 * @param inStep whether each iteration then needs only what the same one has left
 */
record Lags(List<Integer> each, boolean inStep, List<Assumption> assumptions) {
    private static final int LONGEST = 16;

    private record Tie(int from, int to, Dependence dependence) {}

    /** @param loose whether a loop keeps off the rows that are being written, unless it needs only its own column of them */
    static Verdict<Lags> of(List<Node.Loop> loops, boolean loose, Analyses analyses, Place place) {
        List<Integer> owners = IntStream.range(0, loops.size())
                .boxed()
                .flatMap(at ->
                        Collections.nCopies(
                                Trees.all(loops.get(at).body(), Node.Memory.class)
                                        .size(),
                                at)
                                .stream())
                .toList();
        return analyses.dependencesAmong(List.copyOf(loops), place).then(found -> {
            List<Tie> ties = found.all().stream()
                    .map(each -> new Tie(owners.get(each.sourcePosition()), owners.get(each.sinkPosition()), each))
                    .filter(tie -> tie.from != tie.to)
                    .sorted(Comparator.comparingInt(Tie::to))
                    .toList();
            List<Integer> lags = new ArrayList<>(Collections.nCopies(loops.size(), 0));
            ties.forEach(tie -> lags.set(tie.to, -LONGEST));
            for (Tie tie : ties) {
                OptionalInt lead = tie.dependence
                        .relation()
                        .excess(
                                counterOf(loops.get(tie.from)),
                                counterOf(loops.get(tie.to)),
                                lags.get(tie.to) - lags.get(tie.from) - 1,
                                LONGEST);
                if (lead.isEmpty()) {
                    return Verdict.refuse(tie.dependence.explain(
                            Message.named("Dependence").text("{Sink} may need {Source} of any iteration")));
                }
                int slack = loose && leavesItsColumn(tie, loops, lead.getAsInt()) ? 1 : 0;
                lags.set(tie.to, Math.max(lags.get(tie.to), lags.get(tie.from) + lead.getAsInt() + slack));
            }
            boolean inStep = ties.stream()
                    .noneMatch(tie -> tie.dependence
                            .relation()
                            .allows(List.of(Condition.less(
                                    lead(tie, loops.get(tie.from), loops.get(tie.to)),
                                    Polynomial.of(lags.get(tie.to) - lags.get(tie.from))))));
            return Verdict.of(new Lags(List.copyOf(lags), inStep, found.assumptions()));
        });
    }

    private static boolean leavesItsColumn(Tie tie, List<Node.Loop> loops, int lead) {
        Node.Loop source = loops.get(tie.from);
        Node.Loop sink = loops.get(tie.to);
        if (!(source.body().get(0) instanceof Node.Loop left && sink.body().get(0) instanceof Node.Loop right)) {
            return false;
        }
        Polynomial across = lead(tie, left, right);
        return Stream.of(across, across.negated())
                .anyMatch(side -> tie.dependence
                        .relation()
                        .allows(List.of(
                                Condition.equal(lead(tie, source, sink), Polynomial.of(lead)),
                                Condition.less(Polynomial.ZERO, side))));
    }

    private static Polynomial lead(Tie tie, Node.Loop source, Node.Loop sink) {
        return tie.dependence
                .relation()
                .atSource(counterOf(source))
                .minus(tie.dependence.relation().atSink(counterOf(sink)));
    }

    private static Polynomial counterOf(Node.Loop loop) {
        return Polynomial.of(loop.counter());
    }
}
