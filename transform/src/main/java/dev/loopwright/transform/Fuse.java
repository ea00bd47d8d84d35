package dev.loopwright.transform;

import static java.util.stream.Collectors.joining;

import dev.loopwright.analysis.dependence.Dependence;
import dev.loopwright.analysis.dependence.Relation;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Substitution;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Joins neighbouring loops over the same range. Conditions around them, and loads and computations between them, move
 * inside.
 *
 * <pre>
 * for (i) a[i] = x;                    for (j) {
 * y = c[0];                    =&gt;        a[j] = x; y = c[0];
 * if (y) for (j) b[j] = a[j];            if (y) b[j] = a[j];
 *                                      }
 * </pre>
 */
@PublicApi
public final class Fuse {
    private static final int NO_LOOP = -1;

    private final Node.Loop model;
    private final List<Node.Loop> members = new ArrayList<>();

    /** For each access in textual order, the index of its loop. */
    private final List<Integer> owners = new ArrayList<>();

    private Optional<Reason> objection = Optional.empty();

    private Fuse(Node.Loop model) {
        this.model = model;
    }

    /** Joins all outermost loops of the schedule, under the counter of the first. */
    public static Verdict<Schedule> apply(Schedule schedule) {
        List<Node> nodes = schedule.body();
        List<Node.Loop> loops = Trees.all(nodes, Node.Loop.class);
        if (loops.isEmpty()) {
            throw new IllegalArgumentException("there is no loop to fuse");
        } else if (nodes.size() == 1 && nodes.get(0) instanceof Node.Loop) {
            return Verdict.of(schedule);
        }
        Fuse fuse = new Fuse(loops.get(0));
        Node.Loop fused = fuse.model.withBody(fuse.bodyOf(nodes, schedule.place()));
        if (fuse.objection.isPresent()) {
            return Verdict.refuse(fuse.objection.get());
        } else if (!schedule.place().keepsScalarsInside(fused)) {
            return Verdict.refuse(Refusals.SCALAR_ESCAPES);
        }
        String step = fuse.members.stream()
                .map(loop -> loop.counter().name())
                .collect(joining(", ", "fuse ", fuse.members.size() == 1 ? " with the statements around it" : ""));
        return Loops.withSteadyBounds(schedule, fused)
                .then(steady -> steady.analyses().dependencesAmong(nodes, steady.place()))
                .then(dependences -> Refusals.unlessAny(
                        schedule.assuming(dependences.assumptions()),
                        dependences,
                        fuse::breaks,
                        "one loop would run {Sink} before {Source}"))
                .map(proved -> proved.advanced(step, List.of(fused), Knowledge.NONE));
    }

    private List<Node> bodyOf(List<Node> nodes, Place place) {
        List<Place> places = place.ofEach(nodes);
        List<Node> body = new ArrayList<>();
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            if (node instanceof Node.Loop loop) {
                body.addAll(join(loop, places.get(i)));
            } else if (node instanceof Node.If branch) {
                body.add(branch.withBodies(List.of(
                        bodyOf(branch.then(), places.get(i).inside(branch, 0)),
                        bodyOf(branch.otherwise(), places.get(i).inside(branch, 1)))));
            } else if (node instanceof Node.Load || node instanceof Node.Compute || node instanceof Node.Copy) {
                owners.addAll(node instanceof Node.Load ? List.of(NO_LOOP) : List.of());
                body.add(node);
            } else {
                object(Refusals.workBetween(node));
            }
        }
        return body;
    }

    private List<Node> join(Node.Loop loop, Place place) {
        if (!loop.operands().equals(model.operands())
                || Trees.all(loop.body(), Node.Loop.class).stream()
                        .anyMatch(inner -> inner.counter().equals(model.counter()))) {
            object(Refusals.about(
                    loop, Message.named("RaggedRows").text("{Statement} has another range than its neighbour")));
        } else if (!place.keepsScalarsInside(loop)) {
            object(Refusals.SCALAR_ESCAPES);
        }
        owners.addAll(
                Collections.nCopies(Trees.all(loop.body(), Node.Memory.class).size(), members.size()));
        members.add(loop);
        return Trees.substitute(loop.body(), Substitution.of(loop.counter(), Polynomial.of(model.counter())));
    }

    private void object(Reason reason) {
        objection = objection.or(() -> Optional.of(reason));
    }

    /** A later loop may use only what the same or an earlier iteration left. A load that moves in must read the same each time. */
    private boolean breaks(Dependence dependence) {
        int source = owners.get(dependence.sourcePosition());
        int sink = owners.get(dependence.sinkPosition());
        if (source == NO_LOOP || sink == NO_LOOP) {
            return true;
        }
        Relation relation = dependence.relation();
        return source != sink
                && relation.allows(List.of(Condition.less(
                        relation.atSink(Polynomial.of(members.get(sink).counter())),
                        relation.atSource(Polynomial.of(members.get(source).counter())))));
    }
}
