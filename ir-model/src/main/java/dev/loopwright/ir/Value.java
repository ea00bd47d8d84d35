package dev.loopwright.ir;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.Collectors;

/** An operand of an instruction. {@code toString} of a constant gives its spelling in IR, without the type. */
public sealed interface Value permits Local, Value.Int, Value.Global, Value.ConstantGep, Value.Literal {
    Type type();

    static Int of(Type.Int type, long value) {
        return new Int(type, value);
    }

    static Int of(boolean truth) {
        return new Int(Type.I1, truth ? 1 : 0);
    }

    static Literal poison(Type type) {
        return new Literal(type, "poison");
    }

    /** An integer of at most 64 bits, held sign-extended. Wider ones are literals. */
    record Int(@Override Type.Int type, long value) implements Value {
        public Int {
            int unused = Math.max(0, 64 - type.bits());
            value = value << unused >> unused;
        }

        public BigInteger unsigned() {
            return BigInteger.valueOf(value).mod(BigInteger.ONE.shiftLeft(type.bits()));
        }

        @Override
        public String toString() {
            return type.bits() == 1 ? String.valueOf(value != 0) : Long.toString(value);
        }
    }

    /** The address of a global. The name has no at sign, and keeps its quotes only where it needs them. */
    record Global(@Override Type type, String name) implements Value {
        @Override
        public String toString() {
            return "@" + name;
        }
    }

    /** A {@code getelementptr} constant expression. */
    record ConstantGep(@Override Type type, Operation.Gep gep, List<Value> operands) implements Value {
        @Override
        public String toString() {
            return operands.stream()
                    .map(operand -> operand.type() + " " + operand)
                    .collect(Collectors.joining(", ", "getelementptr " + gep.flags() + "(" + gep.source() + ", ", ")"));
        }
    }

    /** Any other constant, as written. */
    record Literal(@Override Type type, String spelling) implements Value {
        @Override
        public String toString() {
            return spelling;
        }
    }
}
