package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.flow.Borders;
import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** The sizes of a nest, and the values of its unknowns that give those sizes. */
final class NestSizes {
    private static final double PROBE = 4096;

    private final List<Dimension> all = new ArrayList<>();
    private Optional<Scenario> typical = Optional.empty();

    /** Every unknown in a loop's bounds. Those that no dimension sets are where loops start. */
    private final Set<Symbol> inBounds = new HashSet<>();

    /** The parameters that scale whole subscripts, as in {@code x[i*step]}, and unlike the pitch in {@code a[i*pitch + j]}. */
    private final Set<Symbol> steps = new HashSet<>();

    /** The parameters that say where a border ends. */
    private final Set<Symbol> margins = new HashSet<>();

    NestSizes(Nest nest) {
        Set<Polynomial> extents = new LinkedHashSet<>();
        collect(nest.body(), Facts.of(nest), extents);
        findSteps(nest);
        extents.stream()
                .sorted(Comparator.comparingInt(extent -> unknownsIn(extent).size()))
                .forEach(this::add);
    }

    private void collect(List<Node> nodes, Facts facts, Set<Polynomial> extents) {
        for (Node node : nodes) {
            if (node instanceof Node.Loop loop) {
                inBounds.addAll(unknownsIn(loop.lower()));
                inBounds.addAll(unknownsIn(loop.upper()));
                // However wide a window is, the size that is large or small is what remains between its borders.
                Optional<Borders.Interior> interior = Borders.of(loop, facts)
                        .filter(inner -> !inner.first().equals(loop.lower())
                                && !inner.end().equals(loop.upper()));
                Polynomial trips = interior.map(inner -> inner.end().minus(inner.first()))
                        .filter(inner -> Trees.hasLoop(loop.body())
                                && inner.mentionsAny(loop.upper()::mentions)
                                && !inner.mentionsAny(Symbol.Extreme.class::isInstance))
                        .orElse(loop.trips());
                extents.add(facts.simplify(
                        new Extents(facts, Assumption.Kind.SIZE).most(trips, 0).orElse(trips)));
                interior.ifPresent(inner -> margins.addAll(inner.first().symbols()));
            }
            node.bodies()
                    .forEach(body ->
                            collect(body, node instanceof Node.Loop loop ? facts.inside(loop) : facts, extents));
        }
    }

    private void findSteps(Nest nest) {
        Set<Symbol> pitches = new HashSet<>();
        for (Node.Memory memory : Trees.all(nest.body(), Node.Memory.class)) {
            List<List<Symbol>> moving = memory.access().offset().terms().stream()
                    .map(term -> term.monomial().factors())
                    .filter(factors -> factors.stream().anyMatch(Symbol.Counter.class::isInstance))
                    .toList();
            moving.stream()
                    .flatMap(List::stream)
                    .filter(Symbol.Parameter.class::isInstance)
                    .forEach(symbol -> (moving.stream().allMatch(factors -> factors.contains(symbol)) ? steps : pitches)
                            .add(symbol));
        }
        steps.removeAll(pitches);
    }

    private void add(Polynomial extent) {
        List<Symbol> growing = unknownsIn(extent).stream()
                .filter(symbol -> all.stream().noneMatch(known -> known.symbol().equals(symbol)))
                .filter(symbol -> slope(extent, symbol, other -> Math.sqrt(PROBE)) > 0)
                .toList();
        boolean alone = growing.size() == 1
                && !extent.mentionsAny(symbol -> symbol instanceof Symbol.Extreme || symbol instanceof Symbol.Counter)
                && extent.terms().stream().allMatch(term -> term.monomial().degree() <= 1);
        growing.forEach(symbol -> all.add(new Dimension(symbol, alone ? extent : Polynomial.of(symbol))));
    }

    private static List<Symbol> unknownsIn(Polynomial value) {
        return value.symbols().stream()
                .filter(symbol -> symbol instanceof Symbol.Parameter || symbol instanceof Symbol.Variable)
                .sorted()
                .toList();
    }

    private static double slope(Polynomial extent, Symbol symbol, ToDoubleFunction<Symbol> others) {
        return (at(extent, symbol, PROBE, others) - at(extent, symbol, 0, others)) / PROBE;
    }

    private static double at(Polynomial extent, Symbol symbol, double value, ToDoubleFunction<Symbol> others) {
        Unknowns unknowns = new Unknowns();
        Formula formula = unknowns.formula(extent);
        return formula.at(unknowns.values(each -> each.equals(symbol) ? value : others.applyAsDouble(each)));
    }

    List<Dimension> all() {
        return all;
    }

    boolean countsALoop(Symbol symbol) {
        return inBounds.contains(symbol);
    }

    /** Whether a scenario says what the symbol is, so that it decides a condition on it. */
    boolean isSize(Symbol symbol) {
        return inBounds.contains(symbol) || margins.contains(symbol);
    }

    ToDoubleFunction<Symbol> in(Scenario scenario) {
        Map<Symbol, Double> set = new HashMap<>();
        ToDoubleFunction<Symbol> values = symbol -> set.getOrDefault(
                symbol,
                inBounds.contains(symbol) || symbol.isPointer()
                        ? 0.0
                        : scenario.valueOf(symbol, steps.contains(symbol) || margins.contains(symbol)));
        for (Dimension each : all) {
            double trips = (double) scenario.tripsOf(each);
            set.put(
                    each.symbol(),
                    each.extent().asSymbol().filter(each.symbol()::equals).isPresent()
                            ? trips
                            : Math.ceil((trips - at(each.extent(), each.symbol(), 0, values))
                                    / slope(each.extent(), each.symbol(), values)));
        }
        return values;
    }

    Optional<Scenario> typical() {
        return typical;
    }

    void setTypical(Scenario measured) {
        typical = Optional.of(measured);
    }
}
