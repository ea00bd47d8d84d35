package dev.loopwright.transform.bulk;

import dev.loopwright.analysis.Proofs;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The loops over the tiles of an arrangement.
 *
 * <pre>
 * for (chunk of rows) for (panel of lanes) for (depth of steps) for (block of rows in chunk) {
 *   if (its common steps start in this depth) start;
 *   pack what no earlier block has; take the common steps of this depth;
 *   if (they end in this depth) finish;
 * }
 * </pre>
 *
 * A later block's common steps start and end no sooner, so blocks start and finish in their order.
 */
final class Tiling {
    private final Arrangement arrangement;
    private final Bulk.Shape shape;
    private final Node near;
    private final Polyhedron steps;
    private final List<Polyhedron> extents;
    private final Facts.Range rows;
    private final Facts.Range lanes;
    private final Product product;
    private final Slots partial;
    private final Slots packed;

    Tiling(Arrangement arrangement, Bulk.Shape shape, int blocks, int depth, Facts facts) {
        this.arrangement = arrangement;
        this.shape = shape;
        this.near = arrangement.nest().header();
        this.steps = arrangement.stepBounds();
        this.extents =
                arrangement.ties().units().stream().map(arrangement::extentOf).toList();
        this.rows = hull(Frame.ROW, extent -> extent.shadow(Frame.LANE), facts);
        this.lanes = hull(Frame.LANE, extent -> extent.shadow(Frame.ROW), facts);
        this.product = new Product(arrangement.frame(), shape, near, facts);
        this.partial = new Slots(
                new Symbol.Buffer("partial"), partialTypes(arrangement.frame()), shape.lanes(), blocks * shape.rows());
        this.packed = new Slots(new Symbol.Buffer("packed"), packedTypes(arrangement.frame()), shape.lanes(), depth);
    }

    static List<Type> partialTypes(Frame frame) {
        return frame.sum().state().stream().map(Scalar::type).toList();
    }

    static List<Type> packedTypes(Frame frame) {
        return Product.sharedBy(frame).stream()
                .map(load -> load.access().type())
                .toList();
    }

    private Facts.Range hull(Symbol.Counter axis, UnaryOperator<Polyhedron> view, Facts facts) {
        List<Facts.Range> ranges = extents.stream()
                .map(extent -> view.apply(extent).range(axis, facts))
                .toList();
        return new Facts.Range(
                axis,
                Polyhedron.least(ranges.stream().map(Facts.Range::lower).toList(), facts),
                Polyhedron.greatest(ranges.stream().map(Facts.Range::upper).toList(), facts));
    }

    List<Node> code(Facts facts, Proofs proofs) {
        if (!arrangement.frame().hasRows()) {
            return partial.around(panels(facts, this::withoutRows), Polynomial.ONE);
        }
        Polynomial height = rows.upper().minus(rows.lower());
        List<Node> chunks = loop(
                "chunk",
                Polynomial.ZERO,
                height.ceilDiv(partial.lines()),
                facts,
                (chunk, inChunk) -> panels(inChunk, (tile, inPanel) -> depths(chunk, tile, inPanel)));
        Node.Loop outer = (Node.Loop) chunks.get(0);
        proofs.addPipeline(outer.counter(), ((Node.Loop) outer.body().get(0)).counter());
        for (Slots slots : List.of(partial, packed)) {
            proofs.addFresh(slots.buffer(), outer.counter());
            proofs.addFresh(slots.buffer(), ((Node.Loop) outer.body().get(0)).counter());
        }
        Facts.Range all = arrangement
                .frame()
                .domain()
                .shadow(Frame.ROW)
                .shadow(Frame.LANE)
                .range(Frame.STEP, facts);
        // A depth starts before the first step only where the common steps of a tile end there.
        Polynomial least = new Window(rows.lower(), partial.lines(), lanes.lower(), shape.lanes())
                .commonUpTo(steps, facts)
                .min(all.lower());
        boolean rises = steps.uppers(Frame.STEP).stream().allMatch(bound -> Polyhedron.slope(bound, Frame.LANE) >= 0);
        return partial.around(
                packed.around(chunks, rises ? all.upper().minus(least) : Polynomial.of(packed.lines())),
                height.plus(shape.rows()));
    }

    private List<Node> panels(Facts facts, BiFunction<Window, Facts, List<Node>> body) {
        return loop(
                "panel",
                Polynomial.ZERO,
                lanes.upper().minus(lanes.lower()).ceilDiv(shape.lanes()),
                facts,
                (panel, within) -> body.apply(
                        new Window(
                                rows.lower(),
                                shape.rows(),
                                lanes.lower().plus(panel.times(shape.lanes())),
                                shape.lanes()),
                        within));
    }

    private List<Node> withoutRows(Window tile, Facts facts) {
        Fringe fringe = new Fringe(
                arrangement, tile, partial, Polynomial.ZERO, from(tile, facts), tile.commonUpTo(steps, facts));
        return Stream.of(
                        List.of(partial.clear(Polynomial.ZERO, Polynomial.ONE, near)),
                        fringe.start(facts),
                        List.of(product.stepsInPlace(tile, partial, Polynomial.ZERO, fringe.from(), fringe.upTo())),
                        fringe.finish(product, facts))
                .flatMap(List::stream)
                .toList();
    }

    private List<Node> depths(Polynomial chunk, Window panel, Facts facts) {
        Facts.Range met = hull(
                Frame.ROW,
                extent -> extent.and(
                                Polynomial.of(Frame.LANE),
                                panel.firstLane(),
                                panel.firstLane().plus(panel.lanes()))
                        .shadow(Frame.LANE),
                facts);
        Polynomial own = chunk.times(partial.lines() / shape.rows());
        Polynomial first =
                Polyhedron.greatest(List.of(own, met.lower().minus(rows.lower()).floorDiv(shape.rows())), facts);
        Polynomial end = own.plus(partial.lines() / shape.rows())
                .min(met.upper().minus(rows.lower()).ceilDiv(shape.rows()));
        Polynomial base = from(block(panel, first), facts);
        Polynomial count = block(panel, end.plus(-1))
                .commonUpTo(steps, facts)
                .minus(base)
                .floorDiv(packed.lines())
                .plus(1);
        return loop(
                "depth",
                Polynomial.ZERO,
                count,
                facts,
                (depth, inDepth) -> loop(
                        "block",
                        first,
                        end,
                        facts,
                        (block, within) -> block(
                                panel,
                                block,
                                first,
                                block.minus(own).times(shape.rows()),
                                base.plus(depth.times(packed.lines())),
                                within)));
    }

    private Window block(Window panel, Polynomial block) {
        return panel.from(rows.lower().plus(block.times(shape.rows())));
    }

    /** @param top the first step of this depth */
    private List<Node> block(
            Window panel, Polynomial block, Polynomial first, Polynomial line, Polynomial top, Facts facts) {
        Window tile = block(panel, block);
        Polynomial bottom = top.plus(packed.lines());
        Fringe fringe = new Fringe(
                arrangement,
                tile,
                partial,
                line.plus(Polynomial.of(Frame.ROW)).minus(tile.firstRow()),
                from(tile, facts),
                tile.commonUpTo(steps, facts));
        Polynomial upTo = fringe.upTo().min(bottom);
        // The first block finds nothing packed.
        Polynomial fresh = block(panel, block.plus(-1))
                .commonUpTo(steps, facts)
                .min(top.plus(block.minus(first).times(packed.lines())))
                .max(top)
                .max(block(panel, first).commonFrom(steps, facts));
        Polynomial from = fringe.from().max(top);
        return Stream.of(
                        during(
                                fringe.from(),
                                top,
                                Trees.concat(
                                        List.of(partial.clear(line, line.plus(shape.rows()), near)),
                                        fringe.start(facts))),
                        onlyIf(upTo.minus(fresh).plus(-1), product.pack(tile, packed, top, fresh, upTo)),
                        onlyIf(
                                upTo.minus(from).plus(-1),
                                List.of(product.steps(tile, partial, line, packed, top, from, upTo, facts))),
                        during(fringe.upTo(), top, fringe.finish(product, facts)))
                .toList();
    }

    private Polynomial from(Window tile, Facts facts) {
        return Polyhedron.least(List.of(tile.commonFrom(steps, facts), tile.commonUpTo(steps, facts)), facts);
    }

    private Node during(Polynomial step, Polynomial top, List<Node> body) {
        return onlyIf(step.minus(top).min(top.plus(packed.lines() - 1).minus(step)), body);
    }

    private Node onlyIf(Polynomial margin, List<Node> body) {
        return new Node.If(
                Condition.atLeast(margin, Polynomial.ZERO),
                body,
                List.of(),
                near.origin().placeOnly());
    }

    private List<Node> loop(
            String name,
            Polynomial lower,
            Polynomial upper,
            Facts facts,
            BiFunction<Polynomial, Facts, List<Node>> body) {
        Node.Loop loop = Node.Loop.of(name, lower, upper, near, counter -> List.of());
        return List.of(loop.withBody(body.apply(Polynomial.of(loop.counter()), facts.inside(loop))));
    }
}
