package dev.loopwright.pass.fuse;

import dev.loopwright.analysis.cost.CostModel;
import dev.loopwright.analysis.cost.Traffic;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.transform.Schedule;
import dev.loopwright.transform.stages.Join;
import dev.loopwright.transform.stages.LargeData;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds runs of loops that share arrays, and joins the longest of each that is legal and pays. */
record Fusion(boolean ignoreCost) {
    private static final int LONGEST_RUN = 12;
    private static final int TINY_STRIP = 5;

    Schedule of(Schedule nest) {
        Schedule done = within(nest);
        return done.saysMoreThan(nest)
                ? done
                : done.note(
                        nest.nest().location(),
                        Message.named("NoNeighbour")
                                .text("this nest holds no neighbouring loops over the same arrays")
                                .minor());
    }

    private Schedule within(Schedule statements) {
        Schedule done = statements.mapOutermost(
                node -> !node.bodies().isEmpty(),
                outer -> isOpen(outer.body().get(0)) ? outer.mapBodies(this::within) : outer);
        // From the end, so that what is joined leaves the positions before it as they were.
        for (List<Integer> run : runsIn(done)) {
            done = join(done, run);
        }
        return done;
    }

    /** What is left for data that fits the cache has been looked at before. */
    private static boolean isOpen(Node node) {
        return node instanceof Node.Loop loop
                ? loop.invitesRestructuring()
                : !(node instanceof Node.Version version
                        && version.assumptions().stream().anyMatch(test -> test.kind() == Assumption.Kind.LARGE));
    }

    /** The positions of the loops in each run, the last run first. */
    private static List<List<Integer>> runsIn(Schedule statements) {
        List<Node> body = statements.body();
        Deque<List<Integer>> runs = new ArrayDeque<>(List.of(new ArrayList<>()));
        for (int at = 0; at < body.size(); at++) {
            List<Integer> run = runs.getFirst();
            if (body.get(at) instanceof Node.Loop loop && isStage(loop, statements)) {
                if (run.size() == LONGEST_RUN
                        || (!run.isEmpty()
                                && Traffic.rankOf((Node.Loop) body.get(run.get(0))) != Traffic.rankOf(loop))) {
                    runs.addFirst(new ArrayList<>());
                }
                runs.getFirst().add(at);
            } else if (Trees.hasLoop(body.subList(at, at + 1))) {
                runs.addFirst(new ArrayList<>());
            }
        }
        return List.copyOf(runs);
    }

    /** Rows that each carry something of their own gain more from lanes across them, which joining would prevent. */
    private static boolean isStage(Node.Loop loop, Schedule statements) {
        return Traffic.rankOf(loop) > 0
                && Trees.all(List.of(loop), Node.Loop.class).stream()
                        .allMatch(each -> each.invitesRestructuring()
                                && !each.hints().has(LoopHints.ForLlvm.DISTRIBUTED)
                                && each.hints().lanes().isEmpty())
                && (Traffic.rankOf(loop) == 1
                        || rowsAreFree(
                                loop,
                                Liveness.carriedBy(loop),
                                statements.place(),
                                statements.analyses().costs()));
    }

    private static boolean rowsAreFree(Node.Loop loop, Set<Scalar> totals, Place place, CostModel costs) {
        if (Traffic.rankOf(loop) == 1) {
            Set<Scalar> carried = Liveness.carriedBy(loop);
            return carried.isEmpty() ? costs.vectorizes(loop, place) : totals.containsAll(carried);
        }
        return loop.body().stream()
                .allMatch(node -> !(node instanceof Node.Loop inner)
                        || Traffic.isWindow(inner)
                        || rowsAreFree(inner, totals, place.inside(loop, 0), costs));
    }

    /** Tries the longest tail of the run first, and then what stands before the part that was joined. */
    private Schedule join(Schedule statements, List<Integer> run) {
        List<Node.Loop> loops =
                run.stream().map(at -> (Node.Loop) statements.body().get(at)).toList();
        Optional<Reason> objection = Optional.empty();
        for (int first = 0; first + 1 < run.size(); first++) {
            List<Node.Loop> group = loops.subList(first, loops.size());
            if (sharesAnArray(group.get(0), group) && sharesAnArray(group.get(group.size() - 1), group)) {
                List<Reason> refusal = new ArrayList<>();
                Schedule tried = statements.mapRange(
                        run.get(first),
                        run.get(run.size() - 1) + 1,
                        part -> joined(part).fold(done -> done, reason -> {
                            refusal.add(reason);
                            return part;
                        }));
                if (refusal.isEmpty()) {
                    return join(tried, run.subList(0, first));
                }
                objection = Optional.of(refusal.get(0));
            }
        }
        Schedule said = objection
                .map(reason -> statements.missed(
                        loops.get(loops.size() - 1).location(),
                        weighed(
                                reason.message().after("loop not fused with the one before it: "),
                                loops.get(0),
                                statements)))
                .orElse(statements);
        return run.size() > 2 ? join(said, run.subList(0, run.size() - 1)) : said;
    }

    /** Single rows within a loop are most likely still in the cache. */
    private static Message weighed(Message miss, Node.Loop stage, Schedule statements) {
        return Traffic.rankOf(stage) == 1
                        && !statements.place().facts().ranges().isEmpty()
                ? miss.minor()
                : miss;
    }

    private static boolean sharesAnArray(Node.Loop loop, List<Node.Loop> group) {
        return group.stream()
                .anyMatch(other -> !Trees.same(other, loop) && !Collections.disjoint(arraysOf(loop), arraysOf(other)));
    }

    private static Set<Symbol> arraysOf(Node.Loop loop) {
        return Trees.all(loop.body(), Node.Memory.class).stream()
                .map(Node.Memory::access)
                .filter(access -> access.offset().mentions(loop.counter()))
                .map(Access::base)
                .collect(Collectors.toSet());
    }

    private Verdict<Schedule> joined(Schedule apart) {
        Facts facts = apart.place().facts();
        Traffic traffic = Traffic.of(apart.body(), facts);
        int strip = ignoreCost
                ? TINY_STRIP
                : Integer.highestOneBit(apart.analyses().target().caches().first()
                        / 2
                        / Long.BYTES
                        / traffic.bytes().size());
        return Join.apply(apart, Math.max(1, strip)).then(joined -> {
            Node.Loop first = joined.stages().get(0);
            Schedule said = joined.schedule().applied(first.location(), remark(joined));
            return ignoreCost
                    ? Verdict.of(said)
                    : LargeData.guard(
                            said,
                            apart,
                            new LargeData.Claim(
                                    first, traffic.held(), Traffic.movedApart(apart.body(), facts), traffic.moved()));
        });
    }

    private static Message remark(Join.Joined joined) {
        Message message = Message.named("Fused")
                .text("fused {Loops} loops" + (joined.inOne() ? "" : ", which take turns"))
                .with("Loops", joined.stages().size());
        message = joined.longestLag() > 0
                ? message.text(", shifted by up to {Lag}").with("Lag", joined.longestLag())
                : message;
        return joined.shrunk() > 0
                ? message.text("; local arrays that shrank to a few rows or to registers: {Arrays}")
                        .with("Arrays", joined.shrunk())
                : message;
    }
}
