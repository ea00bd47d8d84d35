package dev.loopwright.ir.symbolic;

import dev.loopwright.ir.Local;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.Serial;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import java.util.List;

/** An unknown of a polynomial. It stands for a mathematical integer; a pointer stands for its address. */
@PublicApi
public sealed interface Symbol extends Comparable<Symbol> {
    /** The type of the value behind the symbol. */
    default Type type() {
        return Type.I64;
    }

    default boolean isPointer() {
        return type() instanceof Type.Pointer;
    }

    /** The polynomials that a derived symbol is made of. */
    default List<Polynomial> arguments() {
        return List.of();
    }

    /** The same function of other arguments. */
    default Polynomial withArguments(List<Polynomial> arguments) {
        return Polynomial.of(this);
    }

    /** Orders symbols of different kinds. */
    int rank();

    /** Orders symbols of one kind that have equal arguments. */
    long serial();

    @Override
    @SuppressWarnings("ReferenceEquality") // only a shortcut
    default int compareTo(Symbol other) {
        if (this == other) {
            return 0;
        }
        int order = Integer.compare(rank(), other.rank());
        for (int i = 0; order == 0 && i < arguments().size(); i++) {
            order = arguments().get(i).compareTo(other.arguments().get(i));
        }
        order = order != 0 ? order : Long.compare(serial(), other.serial());
        // Only parameters that are constants, such as the addresses of globals, have no number.
        return order != 0 || serial() != 0 || equals(other) ? order : toString().compareTo(other.toString());
    }

    /** The counter of a loop. The loops that are made from one loop share its counter, so it names a dimension. */
    record Counter(String name, @Override long serial) implements Symbol {
        public Counter(String name) {
            this(name, Serial.next());
        }

        @Override
        public int rank() {
            return 0;
        }
    }

    /** A value that is defined before the nest, read as signed or as unsigned. */
    record Parameter(Value value, boolean unsigned) implements Symbol {
        @Override
        public Type type() {
            return value.type();
        }

        @Override
        public int rank() {
            return unsigned ? 2 : 1;
        }

        @Override
        public long serial() {
            return value instanceof Local local ? local.serial() : 0;
        }
    }

    /** The current value of a scalar, read as signed or as unsigned. */
    record Variable(Scalar scalar, boolean unsigned) implements Symbol {
        @Override
        public Type type() {
            return scalar.type();
        }

        @Override
        public int rank() {
            return unsigned ? 4 : 3;
        }

        @Override
        public long serial() {
            return scalar.serial();
        }
    }

    /** The address of scratch memory, which overlaps nothing else. */
    record Buffer(String name, @Override long serial) implements Symbol {
        public Buffer(String name) {
            this(name, Serial.next());
        }

        @Override
        public Type type() {
            return Type.PTR;
        }

        @Override
        public int rank() {
            return 5;
        }
    }

    /** The greater or the lesser of two polynomials. Made by {@link Polynomial#max} and {@link Polynomial#min}. */
    record Extreme(boolean greatest, Polynomial left, Polynomial right) implements Symbol {
        @Override
        public List<Polynomial> arguments() {
            return List.of(left, right);
        }

        @Override
        public Polynomial withArguments(List<Polynomial> arguments) {
            return greatest
                    ? arguments.get(0).max(arguments.get(1))
                    : arguments.get(0).min(arguments.get(1));
        }

        @Override
        public int rank() {
            return 6;
        }

        @Override
        public long serial() {
            return greatest ? 1 : 0;
        }
    }

    /** A quotient by a positive constant, rounded down. Made by {@link Polynomial#floorDiv}. */
    record Quotient(Polynomial dividend, long divisor) implements Symbol {
        @Override
        public List<Polynomial> arguments() {
            return List.of(dividend);
        }

        @Override
        public Polynomial withArguments(List<Polynomial> arguments) {
            return arguments.get(0).floorDiv(divisor);
        }

        @Override
        public int rank() {
            return 7;
        }

        @Override
        public long serial() {
            return divisor;
        }
    }

    /** A quotient by an invariant that is known to be positive, rounded down. Made by {@link Polynomial#floorDiv(Polynomial)}. */
    record Ratio(Polynomial dividend, Polynomial divisor) implements Symbol {
        @Override
        public List<Polynomial> arguments() {
            return List.of(dividend, divisor);
        }

        @Override
        public Polynomial withArguments(List<Polynomial> arguments) {
            return arguments.get(0).floorDiv(arguments.get(1));
        }

        @Override
        public int rank() {
            return 8;
        }

        @Override
        public long serial() {
            return 1;
        }
    }
}
