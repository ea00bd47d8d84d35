package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.flow.Influence;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.flow.Reduction;
import dev.loopwright.analysis.flow.RunningIndex;
import dev.loopwright.analysis.flow.Shapes;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says which machine loops a counted loop will become, in our vectorizer's hands or in LLVM's. */
final class LoopParts {
    private static final double SCALAR_ENTRY = 2;
    private static final double VECTOR_ENTRY = 6;

    /** The registers that a loop is taken to be wide when the vectorizer is free to choose. */
    private static final int USUAL_VECTORS = 4;

    private static final int USUAL_GROUP = 2;

    /** LLVM has instructions that multiply narrow integers and add the products in one step. */
    private static final double DOT_PRODUCT = 0.35;

    private final Parts parts;
    private final CostModel model;
    private final Target target;

    LoopParts(Parts parts, CostModel model) {
        this.parts = parts;
        this.model = model;
        this.target = model.target();
    }

    Part of(Node.VectorLoop vector, Place place) {
        VectorUnit unit = target.vectors().orElseThrow();
        Node.Loop loop = asOneStretch(vector.effects());
        int most = vector.mostLanes().orElse(Integer.MAX_VALUE);
        return ours(
                loop,
                place,
                unit.has(VectorUnit.Ability.EXPLICIT_LENGTH) ? Math.min(most, advisedLanes(loop, unit)) : most,
                unit);
    }

    /** A loop that moves its own lower bound on goes from one event to the next. All its runs together count as one. */
    private static Node.Loop asOneStretch(Node.Loop loop) {
        if (Collections.disjoint(Trees.scalarsIn(loop.operands()), Trees.assigned(loop.body()))) {
            return loop;
        }
        boolean counted = !loop.hints().has(LoopHints.Role.SEARCH)
                && Trees.scalarsIn(loop.operands()).size() == 1;
        return loop.withBounds(Polynomial.ZERO, counted ? loop.upper() : Polynomial.of(Parts.SEARCH_TRIPS));
    }

    Part of(Node.Loop loop, Place place, Parts.Mode mode) {
        VectorUnit unit =
                target.vectors().filter(unused -> model.expectsVectors(loop)).orElse(null);
        if (mode.lanes().isPresent() || mode.innermost().isPresent()) {
            double latency = Trees.hasLoop(loop.body())
                    ? 0
                    : InnerLoop.latency(loop, Liveness.carriedBy(loop), Optional.empty(), target);
            return scalar(
                    loop,
                    place,
                    InnerLoop.isUnrolled(loop) || Trees.hasLoop(loop.body()) ? mode.withoutHoisting() : mode.in(loop),
                    run -> latency);
        } else if (unit != null
                && loop.hints().lanes().isPresent()
                && LaneRules.allow(loop, new Shapes(loop, Set.of()), unit)) {
            return ours(loop, place, advisedLanes(loop, unit), unit);
        } else if (!CostModel.isInnermost(loop)) {
            return scalar(loop, place, mode, run -> 0);
        }
        Shapes shapes = new Shapes(loop, Set.of());
        Optional<Node.If> steady = loop.body().stream()
                .flatMap(node -> node instanceof Node.If branch && !shapes.readsVarying(branch)
                        ? Stream.of(branch)
                        : Stream.empty())
                .findFirst();
        return steady.map(branch -> parts.either(
                        branch,
                        innermost(unswitched(loop, branch, 0), place, mode),
                        innermost(unswitched(loop, branch, 1), place, mode)))
                .orElseGet(() -> innermost(loop, place, mode));
    }

    /** LLVM moves a condition that the loop does not change out of it. */
    private static Node.Loop unswitched(Node.Loop loop, Node.If branch, int arm) {
        return loop.withBodies(List.of(loop.body().stream()
                .flatMap(node -> Trees.same(node, branch) ? branch.bodies().get(arm).stream() : Stream.of(node))
                .toList()));
    }

    private Part innermost(Node.Loop loop, Place place, Parts.Mode mode) {
        if (Trees.all(loop.body()).stream().noneMatch(node -> node instanceof Node.Store || node instanceof Node.Opaque)
                && Liveness.carriedBy(loop).isEmpty()) {
            return Straight.of(SCALAR_ENTRY);
        }
        VectorUnit unit =
                target.vectors().filter(unused -> model.expectsVectors(loop)).orElse(null);
        InnerLoop inner = model.inner(loop, place);
        return unit != null && inner.independent()
                ? withUnitStride(loop, place, inner, unit)
                : scalar(loop, place, mode.in(loop), waitOf(inner));
    }

    private static ToDoubleFunction<Run> waitOf(InnerLoop inner) {
        return run -> inner.latency() * (inner.waitsUnderCondition() ? run.density : 1);
    }

    private static int advisedLanes(Node.Loop loop, VectorUnit unit) {
        int vectors = loop.hints()
                .lanes()
                .map(LoopHints.Lanes::vectors)
                .filter(advised -> advised > 0)
                .orElse(USUAL_VECTORS);
        return Math.min(vectors, unit.largestGroup()) * Pricing.lanesOf(loop, unit);
    }

    private Part scalar(Node.Loop loop, Place place, Parts.Mode mode, ToDoubleFunction<Run> latency) {
        return repeat(
                loop,
                List.of(new Repetition.Tier(1, true, iteration(loop, place, mode), latency)),
                InnerLoop.isUnrolled(loop) ? 0 : SCALAR_ENTRY);
    }

    private Part iteration(Node.Loop loop, Place place, Parts.Mode mode) {
        Part body = parts.of(loop.body(), place.inside(loop, 0), mode);
        double counting = InnerLoop.isUnrolled(loop) ? 0 : target.scalarCycles(Work.SIMPLE);
        return body instanceof Straight straight
                ? new Straight(straight.work() + counting, straight.streams(), straight.touches())
                : Sum.of(List.of(body, Straight.of(counting)));
    }

    private Repetition.Tier vector(Node.Loop loop, Place place, Pricing pricing, boolean takesRest, Pricing.Mask mask) {
        Parts.Mode mode = new Parts.Mode(Optional.of(pricing), mask, Optional.of(pricing.shapes()));
        double ordered = Liveness.carriedBy(loop).stream()
                .flatMap(scalar -> Reduction.of(loop, scalar, Set.of()).stream())
                .filter(sum -> !sum.isReorderable())
                .mapToDouble(sum -> sum.steps().size()
                        * pricing.of(Work.ORDERED_SUM, sum.steps().get(0)))
                .max()
                .orElse(0);
        return new Repetition.Tier(pricing.lanes(), takesRest, iteration(loop, place, mode), run -> ordered);
    }

    /** Whole vectors, and then one register at a time, the last of them masked or else scalar. */
    private Part ours(Node.Loop loop, Place place, int lanes, VectorUnit unit) {
        Shapes shapes = new Shapes(loop, Set.of());
        boolean byLength = unit.has(VectorUnit.Ability.EXPLICIT_LENGTH);
        int narrow = Math.min(lanes, Pricing.lanesOf(loop, unit));
        List<Repetition.Tier> tiers = new ArrayList<>(List.of(
                vector(loop, place, new Pricing(loop, shapes, lanes, target, false), byLength, Pricing.Mask.NONE)));
        if (!byLength
                && narrow == Pricing.lanesOf(loop, unit)
                && lanes > Pricing.FEWEST_LANES
                && LaneRules.masksRest(loop, unit)) {
            int rest = LaneRules.keepsWidthForRest(loop) ? lanes : narrow;
            tiers.add(vector(loop, place, new Pricing(loop, shapes, rest, target, false), true, Pricing.Mask.REST));
        } else if (!byLength) {
            tiers.add(vector(loop, place, new Pricing(loop, shapes, narrow, target, false), false, Pricing.Mask.NONE));
            tiers.add(new Repetition.Tier(1, true, scalarIteration(loop, place), run -> 0));
        }
        long folded = Trees.hasLoop(loop.body())
                ? 0
                : new Shapes(loop, place.liveAfter())
                        .carried().stream()
                                .filter(scalar -> Influence.feedsItself(loop, scalar)
                                        && RunningIndex.in(loop).stream()
                                                .noneMatch(
                                                        index -> index.scalar().equals(scalar)))
                                .count();
        return repeat(
                loop, tiers, VECTOR_ENTRY + folded * tiers.size() * unit.cycles(Work.REDUCTION, Integer.SIZE, lanes));
    }

    private Part scalarIteration(Node.Loop loop, Place place) {
        return iteration(
                loop.withBody(Trees.mapEachLoop(loop.body(), inner -> inner.with(LoopHints.ForLlvm.VECTORIZED))),
                place,
                Parts.Mode.SCALAR);
    }

    /** LLVM adds a version for the case that a stride which only the run knows is one element. */
    private Part withUnitStride(Node.Loop loop, Place place, InnerLoop inner, VectorUnit unit) {
        Part general = plain(loop, place, inner, unit);
        List<Symbol> strides = Trees.all(loop.body(), Node.Memory.class).stream()
                .flatMap(memory -> memory
                        .access()
                        .offset()
                        .stride(loop.counter())
                        .flatMap(step -> step.floorDiv(memory.access().size()).asSymbol())
                        .stream())
                .filter(Symbol.Parameter.class::isInstance)
                .distinct()
                .toList();
        if (strides.isEmpty()) {
            return general;
        }
        parts.unitStrides.addAll(strides);
        Map<Symbol, Polynomial> ones =
                strides.stream().collect(Collectors.toMap(symbol -> symbol, symbol -> Polynomial.ONE));
        Part sideBySide = plain(
                loop.withBody(Trees.substitute(loop.body(), new Substitution(ones, Map.of()))), place, inner, unit);
        return Sum.either(
                parts.share(strides.stream()
                        .map(symbol -> Condition.equal(Polynomial.of(symbol), Polynomial.ONE))
                        .toList()),
                Set.of(),
                sideBySide,
                general);
    }

    /** An inner loop whose iterations are independent runs in lanes if that is cheaper. */
    private Part plain(Node.Loop loop, Place place, InnerLoop inner, VectorUnit unit) {
        Parts.Mode mode = Parts.Mode.SCALAR.in(loop);
        if (!gainsFromLanes(loop, place, unit)) {
            return scalar(loop, place, mode, run -> 0);
        }
        Shapes shapes = new Shapes(loop, place.liveAfter());
        int lanes = Pricing.lanesOf(loop, unit);
        double entry = VECTOR_ENTRY
                + (inner.reduces() ? unit.cycles(Work.REDUCTION, unit.registerBits() / lanes, lanes) / 2 : 0);
        if (unit.has(VectorUnit.Ability.EXPLICIT_LENGTH)) {
            return repeat(
                    loop,
                    List.of(vector(
                            loop,
                            place,
                            new Pricing(loop, shapes, USUAL_GROUP * lanes, target, isLeftToLlvm(loop)),
                            true,
                            Pricing.Mask.NONE)),
                    entry);
        }
        boolean dotProduct = inner.reduces()
                && Trees.all(loop.body(), Node.Memory.class).stream()
                        .allMatch(each ->
                                each instanceof Node.Load && each.access().size() <= Short.BYTES);
        List<Repetition.Tier> tiers = new ArrayList<>();
        // With gaps between the elements, LLVM has no narrow loop, and leaves up to a whole vector to the scalar one.
        boolean gaps = Trees.all(loop.body(), Node.Memory.class).stream()
                .anyMatch(each -> shapes.readsVarying(each)
                        && shapes.stride(each.access().address())
                                .filter(step -> Math.abs(step.asLong().orElse(0))
                                        > each.access().size())
                                .isPresent());
        for (int width : lanes > Pricing.FEWEST_LANES && !gaps
                ? List.of(lanes, Math.min(lanes / 2, 2 * Pricing.FEWEST_LANES))
                : List.of(lanes)) {
            Part body = vector(
                            loop,
                            place,
                            new Pricing(loop, shapes, width, target, isLeftToLlvm(loop)),
                            false,
                            Pricing.Mask.NONE)
                    .body();
            tiers.add(new Repetition.Tier(
                    width,
                    false,
                    dotProduct && body instanceof Straight all
                            ? new Straight(all.work() * DOT_PRODUCT, all.streams(), all.touches())
                            : body,
                    run -> 0));
        }
        tiers.add(new Repetition.Tier(1, true, iteration(loop, place, mode), run -> 0));
        return repeat(loop, tiers, gaps ? entry + lanes : entry);
    }

    /** As vectorizers judge it: with each arm of a branch taken half of the time. */
    boolean gainsFromLanes(Node.Loop loop, Place place, VectorUnit unit) {
        int lanes = Pricing.lanesOf(loop, unit);
        Part vector = vector(
                        loop,
                        place,
                        new Pricing(loop, new Shapes(loop, place.liveAfter()), lanes, target, isLeftToLlvm(loop)),
                        false,
                        Pricing.Mask.NONE)
                .body();
        Part scalar = iteration(loop, place, Parts.Mode.SCALAR.in(loop));
        Run run = new Run(parts.unknowns.values(symbol -> 1), 0.5, target.caches());
        return vector.in(run).work() < lanes * scalar.in(run).work();
    }

    /** LLVM vectorizes no loop with a call. */
    private static boolean isLeftToLlvm(Node.Loop loop) {
        return Trees.all(loop.body(), Node.Opaque.class).isEmpty();
    }

    private Part repeat(Node.Loop loop, List<Repetition.Tier> tiers, double entry) {
        return new Repetition(Facts.Range.of(loop), Trees.assigned(loop.body()), tiers, entry, target, parts.unknowns);
    }
}
