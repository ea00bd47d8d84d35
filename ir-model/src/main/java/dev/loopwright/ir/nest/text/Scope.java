package dev.loopwright.ir.nest.text;

import dev.loopwright.ir.Type;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What the names of a text stand for. Scalars live from their declaration to the end of the nest. */
final class Scope {
    private final Map<String, Symbol> visible = new HashMap<>();
    private final Map<String, Symbol.Counter> counters = new HashMap<>();
    private final Map<String, Type> elements = new HashMap<>();

    /** A type and a name, as in {@code float x} or {@code float *restrict a}. */
    record Declaration(Token name, Type type, Optional<Type> element, boolean restricted) {
        static Declaration parse(Tokens tokens) {
            Type type = TypeSyntax.parse(tokens);
            boolean pointer = tokens.accept("*");
            boolean restricted = tokens.accept("restrict");
            return new Declaration(
                    tokens.name(),
                    pointer ? Type.PTR : type,
                    pointer ? Optional.of(type) : Optional.empty(),
                    restricted);
        }
    }

    void declare(Declaration declaration, Symbol symbol) {
        open(declaration.name, symbol);
        declaration.element.ifPresent(element -> elements.put(declaration.name.text(), element));
    }

    /** Declaring a scalar again, with its type, names the same scalar. */
    Scalar declareScalar(Declaration declaration) {
        if (visible.get(declaration.name.text()) instanceof Symbol.Variable known
                && known.type().equals(declaration.type)) {
            return known.scalar();
        }
        Scalar scalar = new Scalar(declaration.name.text(), declaration.type);
        declare(declaration, new Symbol.Variable(scalar, false));
        return scalar;
    }

    /** Loops of one name share their counter. */
    Symbol.Counter openCounter(Token name) {
        Symbol.Counter counter = counters.computeIfAbsent(name.text(), Symbol.Counter::new);
        open(name, counter);
        return counter;
    }

    private void open(Token name, Symbol symbol) {
        if (visible.putIfAbsent(name.text(), symbol) != null) {
            throw name.error(name + " is already declared");
        }
    }

    void close(Token name) {
        visible.remove(name.text());
        elements.remove(name.text());
    }

    Symbol symbol(Token name) {
        return Optional.ofNullable(visible.get(name.text()))
                .orElseThrow(() -> name.error(name + " is not declared here"));
    }

    Scalar scalar(Token name) {
        if (symbol(name) instanceof Symbol.Variable variable) {
            return variable.scalar();
        }
        throw name.error(name + " is no scalar");
    }

    Type element(Token name) {
        Symbol symbol = symbol(name);
        return Optional.ofNullable(elements.get(name.text()))
                .orElseThrow(() -> name.error(name + " has type " + symbol.type() + ", and so no elements"));
    }
}
