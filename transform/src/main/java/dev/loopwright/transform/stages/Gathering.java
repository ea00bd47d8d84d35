package dev.loopwright.transform.stages;

import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.transform.Schedule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Moves the statements between some loops before all of them, or else after all of them.
 *
 * @param stages the loops, which share no scalar that one of them assigns
 */
record Gathering(List<Node> before, List<Node.Loop> stages, List<Node> after, List<Assumption> assumptions) {
    private static final Message SHARED_SCALAR = Message.named("CarriedValue")
            .text("a loop needs a value that is known only when the loop before it has finished");

    static Verdict<Gathering> of(Schedule schedule) {
        return schedule.analyses()
                .dependencesAmong(schedule.body(), schedule.place())
                .then(found -> of(schedule.body(), schedule.place(), found));
    }

    private static Verdict<Gathering> of(List<Node> written, Place place, Dependences dependences) {
        List<Place> places = place.ofEach(written);
        List<Node> nodes = IntStream.range(0, written.size())
                .mapToObj(at -> written.get(at) instanceof Node.Loop loop
                        ? withOwnScalars(loop, places.get(at))
                        : written.get(at))
                .toList();
        List<Integer> owners = IntStream.range(0, nodes.size())
                .boxed()
                .flatMap(at ->
                        Collections.nCopies(
                                Trees.all(nodes.subList(at, at + 1), Node.Memory.class)
                                        .size(),
                                at)
                                .stream())
                .toList();
        Set<List<Integer>> ordered = dependences.all().stream()
                .map(each -> List.of(owners.get(each.sourcePosition()), owners.get(each.sinkPosition())))
                .collect(Collectors.toSet());
        List<Node> before = new ArrayList<>();
        List<Integer> stages = new ArrayList<>();
        List<Integer> after = new ArrayList<>();
        for (int at = 0; at < nodes.size(); at++) {
            int later = at;
            Node node = nodes.get(at);
            Predicate<Integer> feeds = earlier -> shareAScalar(nodes.get(earlier), node);
            Predicate<Integer> precedes = feeds.or(earlier -> ordered.contains(List.of(earlier, later)));
            if (!(node instanceof Node.Loop)) {
                if (Stream.concat(stages.stream(), after.stream()).anyMatch(precedes)) {
                    after.add(at);
                } else {
                    before.add(node);
                }
            } else if (stages.stream().anyMatch(feeds)
                    || after.stream().anyMatch(precedes)
                    || !Trees.scalarsIn(node.operands()).isEmpty()) {
                return Verdict.refuse(SHARED_SCALAR);
            } else {
                stages.add(at);
            }
        }
        return Verdict.of(new Gathering(
                before,
                stages.stream().map(at -> (Node.Loop) nodes.get(at)).toList(),
                after.stream().map(nodes::get).toList(),
                dependences.assumptions()));
    }

    private static Node withOwnScalars(Node.Loop loop, Place place) {
        Set<Scalar> own = Trees.assigned(loop.body());
        own.removeAll(Liveness.of(loop.body()).exposed());
        own.removeAll(place.liveAfter());
        return Trees.withFresh(own, List.of(loop), Map.of()).get(0);
    }

    private static boolean shareAScalar(Node first, Node second) {
        Set<Scalar> assigned = Trees.assigned(List.of(second));
        return !Collections.disjoint(Trees.assigned(List.of(first)), Trees.read(List.of(second)))
                || !Collections.disjoint(Trees.assigned(List.of(first)), assigned)
                || !Collections.disjoint(Trees.read(List.of(first)), assigned);
    }
}
