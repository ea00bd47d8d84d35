package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.flow.Shapes;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Odds;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a tree into the parts of its price. */
final class Parts {
    private static final double BRANCH = 0.3;
    private static final double REPEAT_TRIPS = 16;
    static final int SEARCH_TRIPS = 100;
    private static final double SCRATCH_ENTRY = 20;
    private static final double TEST = 1.5;

    /** How a condition is taken to fall that is the same in all iterations, and so is neither rare nor common. */
    private static final double OPTION = 0.5;

    final Target target;
    final Unknowns unknowns;
    final Set<Symbol> unitStrides = new LinkedHashSet<>();
    private final NestSizes dimensions;
    private final LoopParts loops;

    /**
     * How statements run.
     *
     * @param lanes present inside a vector loop
     * @param mask why some of those lanes may be off
     * @param innermost what changes in the innermost loop; the rest is hoisted
     */
    record Mode(Optional<Pricing> lanes, Pricing.Mask mask, Optional<Shapes> innermost) {
        static final Mode SCALAR = new Mode(Optional.empty(), Pricing.Mask.NONE, Optional.empty());

        Mode withoutHoisting() {
            return new Mode(lanes, mask, Optional.empty());
        }

        Mode in(Node.Loop loop) {
            return new Mode(lanes, mask, Optional.of(new Shapes(loop, Set.of())));
        }
    }

    Parts(CostModel model, NestSizes dimensions) {
        this.target = model.target();
        this.unknowns = new Unknowns();
        this.dimensions = dimensions;
        this.loops = new LoopParts(this, model);
    }

    Part of(List<Node> nodes, Place place, Mode mode) {
        List<Part> parts = new ArrayList<>();
        List<Node> plain = nodes.stream()
                .filter(node -> node.bodies().isEmpty() && !(node instanceof Node.VectorLoop))
                .toList();
        if (!plain.isEmpty() || nodes.isEmpty()) {
            parts.add(straight(plain, mode));
        }
        List<Place> places = Trees.hasLoop(nodes) ? place.ofEach(nodes) : Collections.nCopies(nodes.size(), place);
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            if (node instanceof Node.VectorLoop vector) {
                parts.add(loops.of(vector, places.get(i)));
            } else if (!node.bodies().isEmpty()) {
                parts.add(construct(node, places.get(i), mode));
            }
        }
        return Sum.of(parts);
    }

    private Part construct(Node node, Place place, Mode mode) {
        if (node instanceof Node.Loop loop) {
            return loops.of(loop, place, mode);
        } else if (node instanceof Node.If branch) {
            return branch(branch, place, mode);
        } else if (node instanceof Node.Version version) {
            List<Condition.Sign> sizes = sizeTests(version.assumptions());
            return Sum.of(List.of(
                    Straight.of(TEST * version.assumptions().size()),
                    Sum.either(
                            share(sizes), symbolsIn(sizes), body(node, 0, place, mode), body(node, 1, place, mode))));
        }
        return node instanceof Node.Repeat repeat
                ? new Sum(List.of(new Sum.Term(body(node, 0, place, mode), run -> tripsOf(repeat.hints()))), Set.of())
                : Sum.of(List.of(Straight.of(SCRATCH_ENTRY), body(node, 0, place, mode)));
    }

    /** The scalar loops around the lanes of a search hardly repeat. */
    private static double tripsOf(LoopHints hints) {
        return hints.has(LoopHints.Role.SMALL) ? 1 : hints.has(LoopHints.Role.SEARCH) ? SEARCH_TRIPS : REPEAT_TRIPS;
    }

    /** Any other assumption holds on ordinary inputs. */
    List<Condition.Sign> sizeTests(List<Assumption> tests) {
        return tests.stream()
                .filter(test -> test.kind() == Assumption.Kind.SIZE || test.kind() == Assumption.Kind.LARGE)
                .map(Assumption::condition)
                .flatMap(condition ->
                        condition instanceof Condition.Sign sign && isOfSizes(sign) ? Stream.of(sign) : Stream.empty())
                .toList();
    }

    private Part body(Node node, int index, Place place, Mode mode) {
        return of(node.bodies().get(index), place.inside(node, index), mode);
    }

    Part either(Node.If branch, Part first, Part second) {
        Set<Symbol> deciding = branch.condition() instanceof Condition.Sign sign && isOfSizes(sign) && !singlesOut(sign)
                ? sign.value().symbols()
                : Set.of();
        return Sum.of(List.of(Straight.of(BRANCH), Sum.either(share(branch), deciding, first, second)));
    }

    /** How often it takes its first arm. */
    private ToDoubleFunction<Run> share(Node.If branch) {
        if (branch.condition() instanceof Condition.Sign sign && isOfSizes(sign)) {
            return singlesOut(sign) ? run -> sign.relation() == Condition.Relation.ZERO ? 0 : 1 : share(List.of(sign));
        }
        boolean firstIsHeavier = Guarded.heavierArm(branch) == 0;
        Odds odds = branch.origin().odds();
        return Guarded.isOption(branch)
                ? run -> odds.nearest(OPTION)
                : run -> odds.nearest(firstIsHeavier ? run.density : 1 - run.density);
    }

    /** As {@code i == j} does with one iteration. */
    private static boolean singlesOut(Condition.Sign sign) {
        return sign.relation() != Condition.Relation.NON_NEGATIVE
                && sign.value().mentionsAny(Symbol.Counter.class::isInstance);
    }

    private Part branch(Node.If branch, Place place, Mode mode) {
        Pricing lanes = mode.lanes.filter(pricing -> pricing.varies(branch)).orElse(null);
        if (lanes == null) {
            return either(branch, body(branch, 0, place, mode), body(branch, 1, place, mode));
        }
        // Lanes run both arms, however rare one is. They skip only a costly arm, and only if no lane
        // wants it.
        Mode masked = new Mode(mode.lanes, Pricing.Mask.CONDITION, mode.innermost);
        ToDoubleFunction<Run> first = share(branch);
        return new Sum(
                List.of(
                        new Sum.Term(Straight.of(lanes.of(Work.MASK, branch)), run -> 1),
                        new Sum.Term(
                                body(branch, 0, place, masked),
                                lanes.skips(branch.then())
                                        ? run -> 1 - Math.pow(1 - first.applyAsDouble(run), run.lanes)
                                        : run -> 1),
                        new Sum.Term(
                                body(branch, 1, place, masked),
                                lanes.skips(branch.otherwise())
                                        ? run -> 1 - Math.pow(first.applyAsDouble(run), run.lanes)
                                        : run -> 1)),
                Set.of());
    }

    private boolean isOfSizes(Condition.Sign sign) {
        return !sign.value()
                .mentionsAny(symbol -> (symbol instanceof Symbol.Parameter || symbol instanceof Symbol.Variable)
                        && !dimensions.isSize(symbol));
    }

    /** 1 if all the conditions hold, else 0. */
    ToDoubleFunction<Run> share(List<Condition.Sign> conditions) {
        List<Formula> values =
                conditions.stream().map(sign -> unknowns.formula(sign.value())).toList();
        return run -> {
            for (int i = 0; i < values.size(); i++) {
                double value = values.get(i).at(run.values);
                Condition.Relation relation = conditions.get(i).relation();
                if (relation == Condition.Relation.NON_NEGATIVE
                        ? value < 0
                        : (value == 0) != (relation == Condition.Relation.ZERO)) {
                    return 0;
                }
            }
            return 1;
        };
    }

    static Set<Symbol> symbolsIn(List<Condition.Sign> conditions) {
        return conditions.stream()
                .flatMap(sign -> sign.value().symbols().stream())
                .collect(Collectors.toSet());
    }

    /** The quotients in subscripts that cannot be hoisted. */
    private double divisionsIn(List<Operand> inputs, Mode mode) {
        return Trees.symbolsOf(inputs)
                        .filter(symbol -> symbol instanceof Symbol.Ratio
                                && mode.innermost
                                        .filter(shapes -> shapes.varies(Polynomial.of(symbol)))
                                        .isPresent())
                        .count()
                * target.scalarCycles(Work.DIVIDE)
                * mode.lanes.map(lanes -> 2 * lanes.lanes()).orElse(1);
    }

    /** An element that is loaded twice, as by jammed rows, costs once. */
    private Part straight(List<Node> nodes, Mode mode) {
        Map<Polynomial, Straight.Touch> touches = new LinkedHashMap<>();
        Set<Access> loaded = new HashSet<>();
        double work = 0;
        double dividing = 0;
        for (Node node : nodes) {
            if (node instanceof Node.Memory memory) {
                Access access = memory.access();
                touches.computeIfAbsent(
                        Part.streamOf(access.address()),
                        unused -> new Straight.Touch(
                                access.size(),
                                unknowns.formula(mode.lanes
                                        .map(lanes -> lanes.stride(access)
                                                .orElse(Polynomial.of(
                                                        target.caches().line())))
                                        .orElse(Polynomial.ZERO))));
                if (node instanceof Node.Load && !loaded.add(access)) {
                    continue;
                }
            }
            List<Operand> inputs =
                    node instanceof Node.Memory memory ? List.of(memory.access().pointer()) : node.operands();
            boolean movable = node instanceof Node.Compute
                    || (node instanceof Node.Memory && mode.mask != Pricing.Mask.CONDITION);
            if (movable
                    && mode.innermost
                            .filter(shapes -> inputs.stream().noneMatch(shapes::varies))
                            .isPresent()) {
                continue;
            }
            double cycles =
                    mode.lanes.map(lanes -> lanes.of(node, mode.mask)).orElseGet(() -> Pricing.scalar(node, target));
            dividing += divisionsIn(inputs, mode);
            // A core that looks ahead keeps its other units busy while it divides.
            boolean aside = target.reorderWindow() > 0
                    && node instanceof Node.Compute compute
                    && Works.of(compute) == Work.DIVIDE;
            dividing += aside ? cycles : 0;
            work += aside ? 0 : cycles;
        }
        return new Straight(Math.max(work, dividing), List.copyOf(touches.keySet()), List.copyOf(touches.values()));
    }
}
