package dev.loopwright.pass.tile;

import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.verdict.Mentions;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.pass.PassContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Tiles two loops of which each suits some of the accesses, as in a transpose. */
final class CacheTiles {
    /** Unpacked, each lane of a tile holds a line of the first cache, whose sets a power-of-two pitch makes scarce. */
    private static final int UNPACKED_SIDE = 32;

    private static final int PACKED_SIDE = 256;

    private CacheTiles() {}

    /** The accesses that run along the rows and jump in the lanes. */
    static List<Node.Memory> crosswise(Node.Loop rows, Node.Loop lanes, Target target) {
        Set<Access> seen = new HashSet<>();
        return Trees.all(lanes.body(), Node.Memory.class).stream()
                .filter(memory -> memory.access().isConsecutiveIn(rows)
                        && Strides.isFar(memory.access(), lanes, target)
                        && seen.add(memory.access()))
                .toList();
    }

    static Tiling of(Grid grid, Place place, PassContext context, Settings settings) {
        Target target = context.target();
        Node.Loop rows = grid.rows();
        List<Node.Memory> crosswise = crosswise(rows, grid.lanes(), target);
        List<Node.Load> copied = Trees.all(crosswise, Node.Load.class).stream()
                .filter(load -> Panel.canStandFor(load, grid.dependences())
                        && grid.lanes().body().contains(load))
                .toList();
        int element =
                crosswise.stream().mapToInt(memory -> memory.access().size()).sum();
        int padding = target.caches().line() / crosswise.get(0).access().size();
        int width = settings.side() > 0 ? settings.side() : PACKED_SIDE;
        int height = Math.min(
                width,
                Math.min(settings.scratchBytes(), target.caches().second() / 4)
                        / element
                        / (width + padding)
                        / Unrolling.STEPS
                        * Unrolling.STEPS);
        boolean transposes = target.vectors().filter(unit -> !unit.scalable()).isPresent();
        boolean packs = copied.size() == crosswise.size() && !grid.isTriangular() && height > 0 && transposes;
        int plain = settings.side() > 0 ? settings.side() : UNPACKED_SIDE;
        Blocks rowBlock = Blocks.of("rows", rows.lower(), rows.upper(), packs ? height : plain);
        Blocks laneBlock = Blocks.of("lanes", grid.least(), grid.most(), packs ? width : plain);

        // A row of the copy is a line longer than it need be, so that a column of it spreads over the cache's sets.
        List<Panel> copies = !packs
                ? List.of()
                : copied.stream()
                        .map(load -> new Panel(
                                load,
                                new Symbol.Buffer("tile"),
                                rows,
                                rowBlock,
                                grid.lanes(),
                                laneBlock,
                                width + padding))
                        .toList();
        List<Node> body = grid.lanes().body();
        List<Node> tile = new ArrayList<>();
        for (Panel copy : copies) {
            body = copy.readBy(body);
            tile.add(copy.fill(1, true));
        }
        tile.add(Blocks.part(
                rows,
                rowBlock.first(),
                rowBlock.end(),
                List.of(Blocks.part(grid.lanes(), grid.from(laneBlock), grid.to(laneBlock), body))));
        Node nest = rowBlock.all(List.of(laneBlock.all(tile, rows.origin())), rows.origin());
        for (Panel copy : copies) {
            nest = copy.around(List.of(nest));
        }
        List<Condition.Sign> conditions = context.ignoreCost()
                ? List.of()
                : Stream.concat(
                                Tiling.atLeast(rows, place, packs ? 2 * Unrolling.STEPS : plain),
                                Tiling.atLeast(
                                        grid.lanes(), place.inside(rows, 0), packs ? 2 * Unrolling.STEPS : 4 * plain))
                        .toList();
        Message remark = Message.named("CacheTiled")
                .text("tiled for the cache, {Rows} by {Lanes}")
                .with("Rows", rowBlock.size())
                .with("Lanes", laneBlock.size());
        return new Tiling(
                List.of(nest),
                conditions,
                grid.dependences().assumptions(),
                packs
                        ? Mentions.with(remark.text(", and packed {Operand} transposed"), "Operand", copied.get(0))
                        : remark);
    }
}
