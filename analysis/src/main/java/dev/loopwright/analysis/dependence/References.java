package dev.loopwright.analysis.dependence;

import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** The accesses of a loop in textual order, and what changes from one of their executions to the next. */
final class References {
    private final List<Reference> all = new ArrayList<>();
    private final Map<List<Object>, Integer> cells = new HashMap<>();
    private final Map<Scalar, List<Assignment>> assignments = new HashMap<>();
    private final Map<Symbol, Polynomial> primedCounters = new HashMap<>();
    private final Map<Scalar, Scalar> primedScalars = new LinkedHashMap<>();

    private record Assignment(Reference.Scope scope, int position) {}

    References(Node.Loop loop, Facts facts) {
        collect(loop, new Reference.Scope(facts));
    }

    List<Reference> all() {
        return all;
    }

    /** Renames what varies in the loop, to speak of a second execution beside the first. */
    Substitution primes() {
        return new Substitution(primedCounters, primedScalars);
    }

    boolean varies(Symbol symbol) {
        return symbol instanceof Symbol.Variable variable && assignments.containsKey(variable.scalar());
    }

    /** In how many loops the two must share an iteration to see one value of a varying scalar, if that suffices. */
    OptionalInt levelOfSameValue(Scalar scalar, Reference first, Reference second) {
        List<Assignment> places = assignments.getOrDefault(scalar, List.of());
        if (places.size() != 1 || places.get(0).scope.repeated || places.get(0).position > first.position()) {
            return OptionalInt.empty();
        }
        Reference.Scope scope = places.get(0).scope;
        int depth = scope.loops.size();
        return scope.commonLoops(first.scope()) == depth && scope.commonLoops(second.scope()) == depth
                ? OptionalInt.of(depth)
                : OptionalInt.empty();
    }

    private void collect(Node node, Reference.Scope scope) {
        if (node instanceof Node.VectorLoop vector) {
            collect(vector.effects(), scope);
        } else if (node instanceof Node.Memory memory) {
            // A value in a subscript may change between two accesses that are spelled alike.
            boolean steady = !memory.access().offset().mentionsAny(Symbol.Variable.class::isInstance);
            int cell =
                    steady ? cells.computeIfAbsent(List.of(memory.access(), scope), unused -> all.size()) : all.size();
            all.add(new Reference(memory, scope, all.size(), cell));
        } else if (node instanceof Node.Loop loop) {
            primedCounters.computeIfAbsent(
                    loop.counter(),
                    counter -> Polynomial.of(new Symbol.Counter(loop.counter().name() + "'")));
        }
        node.assigned().ifPresent(scalar -> {
            assignments.computeIfAbsent(scalar, unused -> new ArrayList<>()).add(new Assignment(scope, all.size()));
            primedScalars.computeIfAbsent(scalar, unused -> new Scalar(scalar.name() + "'", scalar.type()));
        });
        for (int body = 0; body < node.bodies().size(); body++) {
            Reference.Scope inner = scope.inside(node, body);
            node.bodies().get(body).forEach(child -> collect(child, inner));
        }
    }
}
