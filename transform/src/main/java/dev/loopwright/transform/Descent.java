package dev.loopwright.transform;

import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Hands parts of a schedule to a function, each as a schedule of its own, and puts the results in their places. */
final class Descent {
    private final Schedule whole;
    private final Function<Schedule, Verdict<Schedule>> change;
    private final boolean joined;
    private final List<Assumption> tests = new ArrayList<>();
    private final List<Node.Scratch> scratch = new ArrayList<>();
    private History history = History.NONE;
    private Knowledge knowledge;
    private Optional<Reason> refusal = Optional.empty();

    private Descent(Schedule whole, Function<Schedule, Verdict<Schedule>> change, boolean joined) {
        this.whole = whole;
        this.change = change;
        this.joined = joined;
        this.knowledge = whole.knowledge();
    }

    /** Each part keeps its tests and its scratch memory to itself. */
    static Descent apart(Schedule whole, Function<Schedule, Verdict<Schedule>> change) {
        return new Descent(whole, change, false);
    }

    static Descent joined(Schedule whole, Function<Schedule, Verdict<Schedule>> change) {
        return new Descent(whole, change, true);
    }

    Verdict<Schedule> toOutermost(Predicate<Node> wanted) {
        return finish(walk(whole.body(), whole.place(), whole.site().scratch(), wanted));
    }

    Verdict<Schedule> toRange(int from, int to) {
        List<Node> body = whole.body();
        List<Node> part = visit(
                body.subList(from, to),
                whole.place().ofEach(body).get(to - 1),
                whole.site().scratch());
        return finish(Trees.concat(Trees.concat(body.subList(0, from), part), body.subList(to, body.size())));
    }

    Verdict<Schedule> toBodies() {
        return finish(
                List.of(enter(whole.body().get(0), whole.place(), whole.site().scratch(), this::visit)));
    }

    private interface Visit {
        List<Node> of(List<Node> nodes, Place place, Set<Symbol.Buffer> around);
    }

    private List<Node> walk(List<Node> nodes, Place place, Set<Symbol.Buffer> around, Predicate<Node> wanted) {
        if (!Trees.hasLoop(nodes)) {
            return nodes;
        }
        List<Place> places = place.ofEach(nodes);
        List<Node> result = new ArrayList<>();
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            result.addAll(
                    wanted.test(node)
                            ? visit(List.of(node), places.get(i), around)
                            : List.of(enter(
                                    node,
                                    places.get(i),
                                    around,
                                    (body, within, buffers) -> walk(body, within, buffers, wanted))));
        }
        return List.copyOf(result);
    }

    private static Node enter(Node node, Place place, Set<Symbol.Buffer> around, Visit visit) {
        Set<Symbol.Buffer> within = node instanceof Node.Scratch own ? History.with(around, own.buffer()) : around;
        Iterator<Integer> index = IntStream.range(0, node.bodies().size()).iterator();
        return Trees.mapBodies(node, body -> visit.of(body, place.inside(node, index.next()), within));
    }

    private List<Node> visit(List<Node> nodes, Place place, Set<Symbol.Buffer> around) {
        if (refusal.isPresent()) {
            return nodes;
        }
        Site site = whole.site().part(nodes, place, around, whole.history().then(history));
        Verdict<Schedule> verdict =
                change.apply(Schedule.startingAt(site, joined ? whole.knowledge() : Knowledge.NONE));
        refusal = verdict.refusal();
        return verdict.granted().map(part -> adopt(part, nodes)).orElse(nodes);
    }

    private List<Node> adopt(Schedule part, List<Node> before) {
        boolean lifts = joined
                && part.tests().stream()
                        .allMatch(test -> isSteady(test.condition().operands()));
        Schedule done = lifts ? part : part.settled();
        tests.addAll(done.tests());
        history = history.then(done.history());
        if (!Trees.same(done.body(), before)) {
            boolean covered = done.knowledge().relations().equals(knowledge.relations());
            knowledge = new Knowledge(
                    knowledge.relations().filter(known -> covered),
                    done.knowledge().strips());
        }
        List<Node> nodes = done.body();
        while (joined
                && !Trees.same(nodes, before)
                && nodes.size() == 1
                && nodes.get(0) instanceof Node.Scratch own
                && done.wayBack(own).isEmpty()
                && isSteady(own.operands())) {
            scratch.add(0, own);
            part.site()
                    .place()
                    .facts()
                    .ranges()
                    .forEach(range -> whole.analyses().proofs().addFresh(own.buffer(), range.counter()));
            nodes = own.body();
        }
        return nodes;
    }

    private boolean isSteady(List<Operand> operands) {
        return Loops.areSteadyIn(whole.body(), operands);
    }

    private Verdict<Schedule> finish(List<Node> nodes) {
        if (refusal.isPresent()) {
            return Verdict.refuse(refusal.get());
        }
        List<Node> body = nodes;
        for (Node.Scratch own : scratch) {
            body = List.of(own.withBodies(List.of(body)));
        }
        return Verdict.of(whole.merged(body, history, knowledge).testing(tests));
    }
}
