package dev.loopwright.analysis.lift;

import dev.loopwright.ir.Globals;
import dev.loopwright.ir.Label;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Lvalue;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Gives the accesses and loops of a lifted tree the words of the source. A counter is not always the user's variable,
 * which may count down or in steps, and passes rewrite the subscripts. So the words are fixed here.
 */
final class Wording {
    private static final int DEEPEST = 4;

    /** A variable of the source, which is {@code start + step * counter}. */
    private record Variable(Symbol.Counter shown, Polynomial start, Polynomial step) {}

    /** An access with counters that start at zero. */
    private record Written(Access access, Label pointer) {}

    private final Globals globals;
    /** From the innermost loop outwards. */
    private final Map<Symbol.Counter, Variable> variables = new LinkedHashMap<>();

    private final Map<Symbol.Counter, Symbol.Counter> renamed = new HashMap<>();
    private final Map<Long, Written> accesses = new HashMap<>();
    private final Map<Scalar, Written> loads = new HashMap<>();

    Wording(Globals globals) {
        this.globals = globals;
    }

    <T extends Node.Memory> T note(T memory, Value pointer) {
        Written written = new Written(memory.access(), pointer instanceof Local local ? local.label() : Label.NONE);
        accesses.put(memory.origin().statement(), written);
        memory.assigned().ifPresent(target -> loads.put(target, written));
        return memory;
    }

    /** @param isCounter whether the loop's counter has come to be that variable */
    void note(Symbol.Counter counter, String name, Polynomial start, Polynomial step, boolean isCounter) {
        variables.put(counter, new Variable(new Symbol.Counter(name, counter.serial()), start, step));
        renamed.put(counter, new Symbol.Counter(isCounter ? name : name + "_trip", counter.serial()));
    }

    String nameOf(Symbol.Counter counter) {
        return renamed.getOrDefault(counter, counter).name();
    }

    List<Node> apply(List<Node> nodes) {
        Map<Symbol, Polynomial> counters = new HashMap<>();
        renamed.forEach((counter, named) -> counters.put(counter, Polynomial.of(named)));
        return Trees.rewrite(
                Trees.substitute(nodes, new Substitution(counters, Map.of())), node -> List.of(worded(node)));
    }

    private Node worded(Node node) {
        if (node instanceof Node.Loop loop && variables.get(loop.counter()) != null) {
            return new Node.Loop(
                    renamed.getOrDefault(loop.counter(), loop.counter()),
                    loop.lower(),
                    loop.upper(),
                    loop.body(),
                    loop.hints(),
                    loop.origin().writtenAs(variables.get(loop.counter()).shown.name()));
        }
        Origin origin = node.origin()
                .writtenAs(Optional.ofNullable(accesses.get(node.origin().statement()))
                        .flatMap(written -> spell(written, 0))
                        .map(Lvalue::text)
                        .orElse(""));
        if (node instanceof Node.Store store) {
            return new Node.Store(store.access(), store.value(), origin);
        }
        return node instanceof Node.Load load ? new Node.Load(load.target(), load.access(), origin) : node;
    }

    private Optional<Lvalue> spell(Written written, int depth) {
        Access access = written.access;
        Notation notation = new Notation(globals::labelOf);
        Label base = labelOf(access.base(), depth);
        Optional<Lvalue> whole = inVariables(access.offset(), depth)
                .filter(offset -> base.isFromSource())
                .flatMap(offset -> Lvalue.at(base.text(), base, offset, access.size(), notation));
        return whole.or(() -> Optional.of(written.pointer)
                        .filter(pointer -> pointer.isFromSource() && !pointer.isAddress())
                        .map(pointer -> new Lvalue("*" + pointer.text(), Optional.empty())))
                .or(() -> Optional.of(base)
                        .filter(Label::isFromSource)
                        .map(known -> new Lvalue(known.text() + "[...]", Optional.empty())));
    }

    private Label labelOf(Symbol symbol, int depth) {
        Label own = new Notation(globals::labelOf).labelOf(symbol);
        return own.isFromSource() || depth > DEEPEST || !(symbol instanceof Symbol.Variable variable)
                ? own
                : Optional.ofNullable(loads.get(variable.scalar()))
                        .flatMap(load -> spell(load, depth + 1))
                        .map(found -> Label.ofValue(found.text(), found.type()))
                        .orElse(Label.NONE);
    }

    /** Empty unless the source has a name for everything in it. Each name becomes a counter, which prints as it is. */
    private Optional<Polynomial> inVariables(Polynomial offset, int depth) {
        Map<String, Symbol> shown = new HashMap<>();
        // Symbols print in the order of their age.
        variables.values().stream()
                .map(Variable::shown)
                .sorted()
                .forEach(each -> shown.computeIfAbsent(each.name(), Symbol.Counter::new));
        Polynomial text = offset;
        for (Map.Entry<Symbol.Counter, Variable> each : variables.entrySet()) {
            Variable variable = each.getValue();
            Optional<Polynomial.Division> factor =
                    text.stride(each.getKey()).map(stride -> stride.dividedBy(variable.step));
            if (factor.filter(parts -> parts.remainder().isZero()).isEmpty()) {
                return Optional.empty();
            }
            Symbol symbol = shown.computeIfAbsent(variable.shown.name(), Symbol.Counter::new);
            text = text.substitute(each.getKey(), Polynomial.ZERO)
                    .plus(factor.get().quotient().times(Polynomial.of(symbol).minus(variable.start)));
        }
        if (!text.factors().stream()
                .allMatch(symbol ->
                        shown.containsValue(symbol) || labelOf(symbol, depth).isFromSource())) {
            return Optional.empty();
        }
        return Optional.of(text.mapFactors(symbol -> Polynomial.of(
                shown.containsValue(symbol)
                        ? symbol
                        : shown.computeIfAbsent(labelOf(symbol, depth).text(), Symbol.Counter::new))));
    }
}
