package dev.loopwright.pass.flatten;

import dev.loopwright.analysis.cost.CostModel;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.transform.Merge;
import dev.loopwright.transform.Schedule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Merges as many directly nested loops as it can, starting with the deepest. */
record Flatten(boolean ignoreCost, boolean versioning) {
    private static final int LONGEST_UNROLLED = 16;

    /** What a loop has become, and how many loops from it down are now one. */
    private record Flat(Schedule schedule, int depth) {}

    Schedule of(Schedule nest) {
        Schedule done = nest.mapLoops(loop -> flatten(loop).schedule);
        return done.saysMoreThan(nest)
                ? done
                : done.note(
                        nest.nest().location(),
                        Message.named("SingleLoop")
                                .text("there is no pair of loops to flatten")
                                .minor());
    }

    private Flat flatten(Schedule schedule) {
        Node.Loop loop = schedule.loop();
        List<Flat> inner = new ArrayList<>();
        Schedule apart = schedule.mapInnerLoops(child -> {
            inner.add(flatten(child));
            return inner.get(inner.size() - 1).schedule;
        });
        List<Node.Loop> pair = loop.body().size() == 1 && loop.body().get(0) instanceof Node.Loop only
                ? List.of(loop, only)
                : List.of(loop);
        if (pair.size() == 2 && pair.stream().anyMatch(Node.Loop::forbidsRestructuring)) {
            return refused(
                    apart,
                    Message.named("Disabled").text("the loop's metadata allows only transformations that it asks for"));
        } else if (!Trees.hasLoop(loop.body()) || !pair.stream().allMatch(Node.Loop::invitesRestructuring)) {
            return new Flat(apart, 1);
        }
        int depth = 1 + (pair.size() == 2 ? inner.get(0).depth : 1);
        return Merge.apply(schedule, depth)
                .fold(
                        merged -> objection(schedule, merged, depth)
                                .map(reason -> refused(apart, reason))
                                .orElseGet(() -> new Flat(
                                        merged.applied(loop.location(), remark(merged, depth))
                                                .mapInnerLoops(child -> flatten(child).schedule),
                                        depth)),
                        reason -> refused(apart, reason));
    }

    private static Flat refused(Schedule apart, Reason reason) {
        Message message = reason.message().after("loops not flattened: ");
        boolean matters = Set.of("Disabled", "NeedsVersioning").contains(message.name()) || hasShortRows(apart);
        return new Flat(apart.missed(apart.loop().location(), matters ? message : message.minor()), 1);
    }

    /** Only vectors that a row does not fill gain from one long loop. */
    private static boolean hasShortRows(Schedule rows) {
        CostModel costs = rows.analyses().costs();
        Place inside = rows.place().inside(rows.loop(), 0);
        return rows.loop().body().size() == 1
                && rows.loop().body().get(0) instanceof Node.Loop row
                && !Trees.hasLoop(row.body())
                && costs.trips(row, inside) <= LONGEST_UNROLLED
                && costs.vectorizes(row, inside)
                && Trees.all(row.body(), Node.Memory.class).stream()
                        .allMatch(each -> each.access().isConsecutiveIn(row));
    }

    private Optional<Reason> objection(Schedule rows, Schedule merged, int depth) {
        Optional<Assumption.Kind> unproved = checks(merged)
                .filter(kind ->
                        kind == Assumption.Kind.NO_WRAP || !merged.tests().isEmpty())
                .findFirst();
        CostModel costs = merged.analyses().costs();
        if (!versioning && unproved.isPresent()) {
            return Optional.of(Message.named("NeedsVersioning")
                    .text("only a run-time check can tell that {Assumption}, and the option versioning is off")
                    .with("Assumption", unproved.get().meaning()));
        } else if (ignoreCost
                || !CostModel.isInnermost(merged.loop())
                || costs.vectorizesFreely(merged.loop(), merged.place())) {
            return Optional.empty();
        }
        Node.Loop row = rows.loop();
        Place place = rows.place();
        for (int level = 1; level < depth; level++) {
            place = place.inside(row, 0);
            row = (Node.Loop) row.body().get(0);
        }
        Message loses = Message.named("NotProfitable");
        if (row.trips().asLong().orElse(Long.MAX_VALUE) <= LONGEST_UNROLLED) {
            return Optional.of(
                    loses.text("one long loop could not be vectorized, and the short inner loop is better unrolled"));
        } else if (costs.vectorizes(row, place)) {
            return Optional.of(loses.text(
                    "the inner loop can be vectorized, while one long loop would depend on its earlier rows"));
        }
        return merged.tests().isEmpty()
                ? Optional.empty()
                : Optional.of(loses.text(
                        "one long loop could not be vectorized, so it would not pay for its run-time check"));
    }

    /** What the run must find true before it takes the one loop. */
    private static Stream<Assumption.Kind> checks(Schedule merged) {
        return Stream.concat(merged.tests().stream(), merged.place().nest().assumptions().stream())
                .map(Assumption::kind)
                .filter(kind -> kind == Assumption.Kind.PITCH || kind == Assumption.Kind.NO_WRAP)
                .distinct();
    }

    private static Message remark(Schedule merged, int depth) {
        Message message = Message.named("Flattened")
                .text("flattened {Depth} loops into one")
                .with("Depth", depth);
        String checked = checks(merged).map(Assumption.Kind::meaning).collect(Collectors.joining(" and "));
        return checked.isEmpty()
                ? message
                : message.text(", behind a run-time check that {Checks}").with("Checks", checked);
    }
}
