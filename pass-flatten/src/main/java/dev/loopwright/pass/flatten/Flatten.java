package dev.loopwright.pass.flatten;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.cost.CostModel;
import dev.loopwright.analysis.dependence.Lockstep;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.order.Passage;
import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.pass.PassContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of the pass over a nest. */
final class Flatten {
    private static final int LONGEST_UNROLLED = 16;

    /** Holds the product of two int sizes, and leaves a bit for what later passes add to a bound. */
    private static final Interval COUNTS = Interval.signed(63);

    private final PassContext context;
    private final boolean versioning;
    private boolean spoke;

    private Flatten(PassContext context, boolean versioning) {
        this.context = context;
        this.versioning = versioning;
    }

    static Nest run(Nest nest, PassContext context, boolean versioning) {
        Flatten run = new Flatten(context, versioning);
        List<Node> body = Place.top(nest).mapLoops(nest.body(), run::flatten);
        if (!run.spoke) {
            context.note(nest.location(), Message.named("SingleLoop").text("there is no pair of loops to flatten"));
        }
        return nest.withBody(body);
    }

    /** Merges as many of the directly nested loops from this one down as it can, starting with the deepest. */
    private List<Node> flatten(Node.Loop loop, Place place) {
        List<Node.Loop> chain = new ArrayList<>(List.of(loop));
        List<Place> places = new ArrayList<>(List.of(place, place.inside(loop, 0)));
        while (onlyLoopIn(chain.get(chain.size() - 1)) instanceof Node.Loop inner) {
            chain.add(inner);
            places.add(places.get(places.size() - 1).inside(inner, 0));
        }
        int level = chain.size() - 1;
        explainWorkBetween(chain.get(level));
        List<Node> body = places.get(level + 1).mapLoops(chain.get(level).body(), this::flatten);
        while (level >= 0) {
            Merge merge = Merge.of(chain.get(level).withBody(body));
            Facts inLeaf = places.get(level + 1).facts();
            body = List.of(merge.innermost());
            for (level--; level >= 0; level--) {
                Node.Loop outer = chain.get(level);
                Place around = places.get(level);
                Optional<Merge> wider = widen(merge, outer, around, inLeaf);
                if (wider.isEmpty()) {
                    break;
                }
                merge = wider.get();
            }
            body = merge.loops().size() == 1 ? body : rewrite(merge, places.get(level + 1));
        }
        return body;
    }

    private static @Nullable Node onlyLoopIn(Node.Loop loop) {
        return loop.body().size() == 1 ? loop.body().get(0) : null;
    }

    private Optional<Merge> widen(Merge merge, Node.Loop outer, Place place, Facts inLeaf) {
        if (!outer.hints().invitesRestructuring() || !merge.innermost().hints().invitesRestructuring()) {
            if (outer.hints().has(LoopHints.Mark.ONLY_FORCED)
                    || merge.innermost().hints().has(LoopHints.Mark.ONLY_FORCED)) {
                refuse(outer, Refusals.DISABLED);
            }
            return Optional.empty();
        }
        Verdict<Merge> wider = merge.inside(outer.withBody(List.of(merge.loops().get(0))), inLeaf)
                .then(merged -> checks(merged, place)
                        .then(checks -> objection(merged, checks, place)
                                .map(Verdict::<Merge>refuse)
                                .orElse(Verdict.of(merged))));
        wider.refusal().ifPresent(reason -> refuse(outer, reason));
        return wider.granted();
    }

    /** What the run must find true before it takes the one loop. */
    private Verdict<List<Assumption>> checks(Merge merge, Place place) {
        Extents extents = new Extents(place.facts(), Assumption.Kind.NO_WRAP);
        if (!extents.requireWithin(merge.flat(place.facts()).upper(), COUNTS)) {
            return Verdict.refuse(Refusals.COUNT_UNBOUNDED);
        }
        List<Assumption> checks = Assumption.merge(merge.pitches(), extents.needs());
        Optional<Assumption> unproved = Stream.concat(
                        checks.stream(),
                        place.nest().assumptions().stream().filter(each -> each.kind() == Assumption.Kind.NO_WRAP))
                .findFirst();
        return versioning || unproved.isEmpty()
                ? Verdict.of(checks)
                : Verdict.refuse(Refusals.unproved(unproved.get()));
    }

    private Optional<Reason> objection(Merge merge, List<Assumption> checks, Place place) {
        Node.Loop flat = merge.flat(place.facts());
        CostModel costs = context.analyses().costs();
        if (context.ignoreCost() || !CostModel.isInnermost(flat) || vectorizesFreely(flat, place.assuming(checks))) {
            return Optional.empty();
        }
        Place inRows = place;
        for (Node.Loop loop : merge.loops().subList(0, merge.loops().size() - 1)) {
            inRows = inRows.inside(loop, 0);
        }
        if (merge.innermost().trips().asLong().orElse(Long.MAX_VALUE) <= LONGEST_UNROLLED) {
            return Optional.of(Refusals.BETTER_UNROLLED);
        } else if (costs.vectorizes(merge.innermost(), inRows)) {
            return Optional.of(Refusals.LOSES_VECTORS);
        }
        return checks.isEmpty() ? Optional.empty() : Optional.of(Refusals.NOT_WORTH_A_COPY);
    }

    /** A dependence from row to row would limit the vectors to the shortest row that there can be. */
    private boolean vectorizesFreely(Node.Loop flat, Place place) {
        Analyses analyses = context.analyses();
        return analyses.costs().vectorizes(flat, place)
                && analyses.dependences(flat, place)
                        .granted()
                        .flatMap(Lockstep::limit)
                        .isEmpty();
    }

    private List<Node> rewrite(Merge merge, Place place) {
        Node.Loop outermost = merge.loops().get(0);
        List<Assumption> checks = checks(merge, place).granted().orElseThrow();
        List<Node> flat = List.of(merge.flat(place.facts()));
        Message message = Message.named("Flattened")
                .text("flattened {Depth} loops into one")
                .with("Depth", merge.loops().size());
        String checked = Stream.concat(checks.stream(), place.nest().assumptions().stream())
                .map(Assumption::kind)
                .filter(kind -> kind == Assumption.Kind.PITCH || kind == Assumption.Kind.NO_WRAP)
                .distinct()
                .map(Assumption.Kind::meaning)
                .collect(Collectors.joining(" and "));
        spoke = true;
        context.applied(
                outermost.location(),
                checked.isEmpty()
                        ? message
                        : message.text(", behind a run-time check that {Checks}")
                                .with("Checks", checked));
        return checks.isEmpty()
                ? flat
                : List.of(new Node.Version(checks, flat, List.of(outermost), outermost.origin()));
    }

    private void explainWorkBetween(Node.Loop loop) {
        if (!Trees.hasLoop(loop.body()) || !loop.hints().invitesRestructuring()) {
            return;
        }
        Passage passage = Passage.through(loop, Set.of());
        Optional<Node> reader = passage.steps().stream()
                .filter(step -> Trees.mentions(step, loop.counter()))
                .findFirst();
        refuse(
                loop,
                reader.map(step -> Refusals.counterAlone(step, "outer"))
                        .orElseGet(() -> Refusals.workBetween(
                                passage.obstacle().orElse(loop.body().get(0)))));
    }

    private void refuse(Node.Loop outer, Reason reason) {
        spoke = true;
        context.missed(outer.location(), reason.message().after("loops not flattened: "));
    }
}
