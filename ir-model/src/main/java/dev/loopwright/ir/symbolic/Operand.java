package dev.loopwright.ir.symbolic;

import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;

/** What a statement of the nest tree reads. */
public sealed interface Operand permits Scalar, Operand.Invariant, Operand.Index {
    Type type();

    static Operand of(Value value) {
        return new Invariant(value);
    }

    static Operand of(Type.Int type, long value) {
        return new Invariant(Value.of(type, value));
    }

    /** A constant, or a value that is defined before the nest. */
    record Invariant(Value value) implements Operand {
        @Override
        public Type type() {
            return value.type();
        }
    }

    /** A polynomial cut to the width of an integer type. At a pointer type, it is one pointer plus a byte offset. */
    record Index(Polynomial value, @Override Type type) implements Operand {}
}
