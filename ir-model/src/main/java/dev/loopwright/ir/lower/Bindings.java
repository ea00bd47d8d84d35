package dev.loopwright.ir.lower;

import static java.util.Objects.requireNonNull;

import dev.loopwright.ir.Function;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The IR values that scalars and symbols have at the point where code is being emitted. */
final class Bindings {
    private final Builder builder;
    private final Function function;
    private final Map<Symbol, Value> symbols = new HashMap<>();
    private final Map<Symbol, Integer> depths = new HashMap<>();
    private final Map<Value, Value> frozen = new HashMap<>();
    private Map<Scalar, Value> scalars = new HashMap<>();
    private int depth;

    Bindings(Function function, Builder builder) {
        this.function = function;
        this.builder = builder;
    }

    Value of(Scalar scalar) {
        return scalars.getOrDefault(scalar, Value.poison(scalar.type()));
    }

    void assign(Scalar scalar, Value value) {
        scalars.put(scalar, value);
    }

    Map<Scalar, Value> snapshot() {
        return new HashMap<>(scalars);
    }

    void restore(Map<Scalar, Value> snapshot) {
        scalars = new HashMap<>(snapshot);
    }

    void define(Symbol parameter, Value value) {
        symbols.put(parameter, value);
    }

    /** Binds a counter or a buffer while {@code body} emits its scope. */
    void within(Symbol symbol, Value value, Runnable body) {
        symbols.put(symbol, value);
        depths.put(symbol, ++depth);
        body.run();
        depth--;
        symbols.remove(symbol);
    }

    /** While {@code body} is emitted, LLVM cannot tell where these symbols' values come from. */
    void hiding(Set<Symbol> hidden, Runnable body) {
        Map<Symbol, Value> before = new HashMap<>(symbols);
        hidden.stream()
                .sorted()
                .filter(symbol -> symbol instanceof Symbol.Parameter parameter
                        ? parameter.value() instanceof Local
                                && Set.of(Type.I32, Type.I64).contains(symbol.type())
                        : symbol instanceof Symbol.Counter && symbols.containsKey(symbol))
                .filter(symbol -> of(symbol).type().bits() <= builder.word().bits())
                .forEach(symbol -> symbols.put(symbol, builder.opaque(of(symbol))));
        body.run();
        symbols.clear();
        symbols.putAll(before);
    }

    boolean isInALoop() {
        return symbols.keySet().stream().anyMatch(Symbol.Counter.class::isInstance);
    }

    /** How deep in the nest the symbol changes: 0 for an invariant. */
    int depthOf(Symbol symbol) {
        if (symbol instanceof Symbol.Variable variable) {
            // Vector scalars never stand in polynomials; a later scalar tends to be assigned further in.
            return depth + 1 + (variable.unsigned() ? 1 : 0);
        }
        int deepest = depths.getOrDefault(symbol, 0);
        for (Polynomial argument : symbol.arguments()) {
            deepest = Math.max(
                    deepest,
                    argument.factors().stream().mapToInt(this::depthOf).max().orElse(0));
        }
        return deepest;
    }

    /** The value of a symbol that is not derived, in its own type. */
    Value of(Symbol symbol) {
        if (symbol instanceof Symbol.Parameter parameter && !symbols.containsKey(symbol)) {
            return parameter.isPointer()
                    ? parameter.value()
                    : frozen.getOrDefault(parameter.value(), parameter.value());
        }
        return symbol instanceof Symbol.Variable variable
                ? of(variable.scalar())
                : requireNonNull(symbols.get(symbol), symbol::toString);
    }

    /** The value of a symbol as an integer; for a pointer, its address. */
    Value integer(Symbol symbol) {
        if (!symbol.isPointer()) {
            return of(symbol);
        }
        Value address = builder.compute(Type.I64, Operation.of(Opcode.PTRTOINT), of(symbol));
        return mayBePoison(of(symbol)) ? builder.compute(Type.I64, Operation.of(Opcode.FREEZE), address) : address;
    }

    /** New code may branch on a parameter where the original did not, and a branch on poison is undefined. */
    void freeze(Value parameter) {
        if (parameter.type() instanceof Type.Int && mayBePoison(parameter) && !frozen.containsKey(parameter)) {
            frozen.put(parameter, builder.compute(parameter.type(), Operation.of(Opcode.FREEZE), parameter));
        }
    }

    private boolean mayBePoison(Value value) {
        return value instanceof Local local && (local.definition() != null || !function.argumentHas(local, "noundef"));
    }
}
