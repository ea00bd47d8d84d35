package dev.loopwright.pass.tile;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.verdict.Mentions;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.transform.Pack;
import dev.loopwright.transform.Schedule;
import dev.loopwright.transform.Split;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Tiles two loops of which each suits some of the accesses, as in a transpose.
 *
 * <pre>
 * for (i) for (j) b[i][j] = a[j][i];  =&gt;  for (p) for (q) for (i in strip p) for (j in strip q) b[i][j] = a[j][i];
 * </pre>
 */
record CacheTiles(Settings settings) {
    /** Unpacked, each lane of a tile holds a line of the first cache, whose sets a power-of-two pitch makes scarce. */
    private static final int UNPACKED_SIDE = 32;

    private static final int PACKED_SIDE = 256;

    List<Verdict<Proposal>> of(Schedule rows, Node.Loop lanes) {
        Target target = rows.analyses().target();
        List<Node.Memory> crosswise = Strides.crosswise(lanes.body(), rows.loop(), lanes, target);
        if (crosswise.isEmpty() || !lanes.invitesRestructuring() || !Strides.storesSideBySide(lanes)) {
            return List.of();
        }
        List<Node.Load> operands = Trees.all(crosswise, Node.Load.class);
        Optional<Proposal> packed = Proposal.transposes(target) && operands.size() == crosswise.size()
                ? packed(rows, lanes, operands)
                : Optional.empty();
        int side = settings.side() > 0 ? settings.side() : UNPACKED_SIDE;
        return Stream.concat(
                        packed.map(Verdict::of).stream(),
                        Stream.of(split(rows, lanes, side, side, new Symbol.Counter("lanes"))
                                .map(tiled -> new Proposal(tiled, remark(side, side)))))
                .toList();
    }

    private Optional<Proposal> packed(Schedule rows, Node.Loop lanes, List<Node.Load> operands) {
        Target.Caches caches = rows.analyses().target().caches();
        int steps = Proposal.TRANSPOSED_STEPS;
        // A row of the copy is a line longer than it need be, so that a column of it spreads over the cache's sets.
        int padding = caches.line() / operands.get(0).access().size();
        int side = settings.side() > 0 ? settings.side() : PACKED_SIDE;
        int width = (int) Math.max(1, Math.min(side, lanes.trips().asLong().orElse(side)));
        int height = Math.min(
                side,
                Math.min(settings.scratchBytes(), caches.second() / 4)
                        / Strides.bytesOf(operands)
                        / (width + padding)
                        / steps
                        * steps);
        Symbol.Counter tile = new Symbol.Counter("lanes");
        return height == 0
                ? Optional.empty()
                : split(rows, lanes, height, width, tile)
                        .then(tiled -> Proposal.pack(
                                tiled,
                                operands,
                                tile,
                                new Pack.Layout(rows.loop().counter(), lanes.counter(), height, padding, 1, steps)))
                        .granted()
                        .map(packed -> new Proposal(
                                packed,
                                Mentions.with(
                                        remark(height, width).text(", and packed {Operand} transposed"),
                                        "Operand",
                                        operands.get(0))));
    }

    private static Verdict<Schedule> split(Schedule rows, Node.Loop lanes, int height, int width, Symbol.Counter tile) {
        return Split.apply(rows, lanes.counter(), width, tile)
                .then(strips -> Split.apply(strips, rows.loop().counter(), height, new Symbol.Counter("rows")));
    }

    private static Message remark(int rows, int lanes) {
        return Message.named("CacheTiled")
                .text("tiled for the cache, {Rows} by {Lanes}")
                .with("Rows", rows)
                .with("Lanes", lanes);
    }
}
