package dev.loopwright.analysis.flow;

import dev.loopwright.analysis.cost.Guarded;
import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the iterations of a loop in which no test of a border, no clamp and no wrap-around has any effect. */
public final class Borders {
    /** A clamp is one extreme inside another, and the outer one is linear only once the inner is gone. */
    private static final int MOST_ROUNDS = 3;

    private final Node.Loop loop;
    private final int depth;
    private final Set<Symbol> ofWindows = new HashSet<>();
    private final Set<Polynomial> firsts = new LinkedHashSet<>();
    private final Set<Polynomial> ends = new LinkedHashSet<>();

    /** The iterations from {@code first} up to {@code end}. Either may lie outside the loop's range. */
    public record Interior(Polynomial first, Polynomial end) {}

    private Borders(Node.Loop loop, Facts facts) {
        this.loop = loop;
        this.depth = facts.ranges().size() + 1;
        Trees.all(loop.body(), Node.Loop.class)
                .forEach(inner -> ofWindows.addAll(inner.trips().symbols()));
    }

    /** Only a guess, on which nothing but profit depends. Empty if the loop has no borders. */
    public static Optional<Interior> of(Node.Loop loop, Facts facts) {
        Borders borders = new Borders(loop, facts);
        for (int round = 0, found = -1; round < MOST_ROUNDS && found < borders.count(); round++) {
            found = borders.count();
            Polynomial counter = Polynomial.of(loop.counter());
            borders.search(
                    loop.body(),
                    facts.inside(loop)
                            .and(borders.firsts.stream()
                                    .map(first -> Condition.atLeast(counter, first))
                                    .toList())
                            .and(borders.ends.stream()
                                    .map(end -> Condition.less(counter, end))
                                    .toList()));
        }
        return borders.count() == 0
                ? Optional.empty()
                : Optional.of(new Interior(
                        facts.simplify(
                                borders.firsts.stream().reduce(Polynomial::max).orElse(loop.lower())),
                        facts.simplify(
                                borders.ends.stream().reduce(Polynomial::min).orElse(loop.upper()))));
    }

    private int count() {
        return firsts.size() + ends.size();
    }

    private void search(List<Node> nodes, Facts facts) {
        for (Node node : nodes) {
            if (node instanceof Node.If branch && branch.condition() instanceof Condition.Sign sign) {
                boolean firstIsUsual = Guarded.heavierArm(branch) == 0;
                if (sign.relation() == Condition.Relation.NON_NEGATIVE) {
                    decide(firstIsUsual ? sign.value() : sign.negated().value(), 1, facts);
                } else {
                    decide(sign.value().plus(-1), 2, facts);
                }
            }
            for (Operand operand : node.operands()) {
                if (operand instanceof Operand.Index index && index.value().mentionsAny(this::isBent)) {
                    facts.simplify(index.value()).symbols().stream()
                            .filter(this::isBent)
                            .forEach(symbol -> straighten(symbol, facts));
                }
            }
            for (int body = 0; body < node.bodies().size(); body++) {
                search(node.bodies().get(body), facts.inside(node, body));
            }
        }
    }

    private boolean isBent(Symbol symbol) {
        return (symbol instanceof Symbol.Extreme || symbol instanceof Symbol.Ratio)
                && Polynomial.of(symbol).mentions(loop.counter());
    }

    private void straighten(Symbol symbol, Facts facts) {
        if (symbol instanceof Symbol.Extreme extreme) {
            boolean leftMoves = extreme.left().mentions(loop.counter());
            decide(extreme.left().minus(extreme.right()).times(leftMoves == extreme.greatest() ? 1 : -1), 0, facts);
        } else if (symbol instanceof Symbol.Ratio ratio) {
            decide(ratio.dividend(), 1, facts);
            decide(ratio.divisor().minus(ratio.dividend()).plus(-1), 1, facts);
        }
    }

    /** @param usual at least 0 on the side that is likely the interior; the other side is where it is at most {@code -gap} */
    private void decide(Polynomial usual, int gap, Facts facts) {
        long slope = usual.stride(loop.counter())
                .map(stride -> stride.asLong().orElse(0))
                .orElse(0L);
        Polynomial opposite = usual.negated().plus(-gap);
        if (slope == 0
                || facts.provesAtLeast(usual, Polynomial.ZERO)
                || facts.provesAtLeast(opposite, Polynomial.ZERO)) {
            return;
        }
        Optional<Polynomial> first = atZero(slope > 0 ? usual : opposite, facts)
                .map(rest -> rest.negated().ceilDiv(Math.abs(slope)));
        Optional<Polynomial> end = atZero(slope > 0 ? opposite : usual, facts)
                .map(rest -> rest.floorDiv(Math.abs(slope)).plus(1));
        if (first.isPresent() && end.isPresent()) {
            if (isNearEnd(end.get()).orElse(slope < 0)) {
                ends.add(end.get());
            } else {
                firsts.add(first.get());
            }
        }
    }

    /** The least value over the inner loops. One that moves against an outer loop is the edge of a triangle, and no border. */
    private Optional<Polynomial> atZero(Polynomial value, Facts facts) {
        return new Extents(facts, Assumption.Kind.SIZE)
                .least(value, depth)
                .filter(least -> !least.mentionsAny(Symbol.Variable.class::isInstance)
                        && least.symbols().stream()
                                        .filter(Symbol.Counter.class::isInstance)
                                        .map(counter -> least.stride(counter)
                                                .map(step -> step.leadingCoefficient()
                                                        .signum())
                                                .orElse(0))
                                        .distinct()
                                        .count()
                                == 1
                        && least.stride(loop.counter()).isPresent())
                .map(least -> least.substitute(loop.counter(), Polynomial.ZERO));
    }

    private Optional<Boolean> isNearEnd(Polynomial turn) {
        if (turn.mentionsAny(
                symbol -> !ofWindows.contains(symbol) && loop.upper().mentions(symbol))) {
            return Optional.of(true);
        } else if (turn.mentionsAny(
                symbol -> !ofWindows.contains(symbol) && symbol.arguments().isEmpty())) {
            return Optional.empty();
        }
        return Optional.of(
                turn.constantTerm().longValue() > loop.upper().asLong().orElse(Integer.MAX_VALUE) / 2);
    }
}
