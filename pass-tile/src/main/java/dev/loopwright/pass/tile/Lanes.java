package dev.loopwright.pass.tile;

import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.transform.Advice;
import dev.loopwright.transform.Fuse;
import dev.loopwright.transform.Kernel;
import dev.loopwright.transform.Permute;
import dev.loopwright.transform.Promote;
import dev.loopwright.transform.Schedule;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Brings statements into the shape that is tiled, whatever order they were written in or an earlier pass gave them:
 * one loop of independent lanes around a reduction into scalars.
 *
 * <pre>
 * for (j) c[j] = 0;                          for (j) {
 * for (k) for (j) c[j] += x[k] * b[k][j];  =&gt;   s = 0; for (k) s += x[k] * b[k][j]; c[j] = s;
 *                                            }
 * </pre>
 */
final class Lanes {
    /** The loops are of another kind. Whether that matters is told at the end, for the whole nest. */
    static final Message NO_TILING = Message.named("NoTiling")
            .text("these loops may use data more than once, but no tiling that Loopwright knows fits them")
            .minor();

    private Lanes() {}

    /** Takes as lanes the first loop that stores side by side, or else the first whose sums read so. */
    static Verdict<Schedule> gather(Schedule statements) {
        List<Node.Loop> loops = Trees.all(statements.body(), Node.Loop.class).stream()
                .filter(Lanes::invitesLanes)
                .toList();
        return Stream.concat(loops.stream().filter(Strides::storesSideBySide), loops.stream())
                .findFirst()
                .flatMap(lanes -> gather(statements, lanes).granted())
                .map(Lanes::aroundReduction)
                .orElse(Verdict.refuse(NO_TILING));
    }

    private static boolean invitesLanes(Node.Loop loop) {
        return loop.invitesRestructuring()
                && !loop.hints().has(LoopHints.Pragma.VECTORIZE_FORBIDDEN)
                && (Strides.storesSideBySide(loop) || Strides.sumsSideBySide(loop));
    }

    /** Moves the loops over the range of the lanes outwards, and joins them. */
    private static Verdict<Schedule> gather(Schedule statements, Node.Loop lanes) {
        if (Trees.all(statements.body(), Node.Loop.class).stream().noneMatch(loop -> joins(loop, lanes))) {
            return Verdict.refuse(NO_TILING);
        }
        return statements
                .atOutermost(Node.Loop.class::isInstance, part -> {
                    if (joins(part.loop(), lanes)) {
                        return Verdict.of(part);
                    }
                    return lanes.boundsMention(part.loop().counter())
                            ? Verdict.refuse(NO_TILING)
                            : part.inBody(body -> gather(body, lanes))
                                    .then(gathered -> Permute.apply(gathered, List.of(1, 0)));
                })
                .then(Fuse::apply);
    }

    /** A loop that writes a row's results elsewhere, such as into a column, can join the lanes that compute them. */
    private static boolean joins(Node.Loop loop, Node.Loop lanes) {
        return loop.operands().equals(lanes.operands())
                && (invitesLanes(loop)
                        || (loop.invitesRestructuring()
                                && !Trees.hasLoop(loop.body())
                                && Trees.all(loop.body(), Node.Store.class).stream()
                                        .anyMatch(
                                                store -> store.access().offset().mentions(loop.counter()))));
    }

    /** Takes the schedule's own loop as the lanes. */
    static Verdict<Schedule> aroundReduction(Schedule lanes) {
        Optional<Kernel> written = Kernel.of(lanes.loop().body());
        return written.flatMap(kernel -> Advice.lanes(lanes, lanes.loop().counter(), 0)
                        .then(free -> free.inBody(Promote::apply))
                        .granted())
                .map(promoted -> Kernel.of(promoted.loop().body())
                        .map(kernel -> kernel.accumulators().isEmpty()
                                ? Verdict.<Schedule>refuse(NO_TILING)
                                : Verdict.of(promoted))
                        .orElseGet(() ->
                                Verdict.refuse(Promote.mayNotRun(written.get().reduction()))))
                .orElse(Verdict.refuse(NO_TILING));
    }

    static Kernel kernelOf(Node.Loop lanes) {
        return Kernel.of(lanes.body()).orElseThrow();
    }
}
