package dev.loopwright.ir.symbolic;

import dev.loopwright.ir.Type;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;

/** A test that a branch, a version or a nest depends on. */
public sealed interface Condition {
    static Sign atLeast(Polynomial greater, Polynomial lesser) {
        return new Sign(greater.minus(lesser), Relation.NON_NEGATIVE);
    }

    static Sign less(Polynomial lesser, Polynomial greater) {
        return atLeast(greater, lesser.plus(1));
    }

    static Sign equal(Polynomial left, Polynomial right) {
        return new Sign(left.minus(right), Relation.ZERO);
    }

    List<Operand> operands();

    Condition substitute(Substitution substitution);

    enum Relation {
        NON_NEGATIVE(">="),
        ZERO("=="),
        NON_ZERO("!=");

        private final String spelling;

        Relation(String spelling) {
            this.spelling = spelling;
        }

        public String spelling() {
            return spelling;
        }
    }

    /** Compares a polynomial with zero, exactly. Common factors are divided out, so equal tests are equal records. */
    record Sign(Polynomial value, Relation relation) implements Condition {
        public Sign {
            BigInteger factor =
                    relation == Relation.NON_NEGATIVE ? value.withoutConstant().content() : value.content();
            if (factor.bitLength() > 1 && factor.bitLength() < 63) {
                value = value.floorDiv(factor.longValue());
            }
            if (relation != Relation.NON_NEGATIVE && value.leadingCoefficient().signum() < 0) {
                value = value.negated();
            }
        }

        public Sign negated() {
            return switch (relation) {
                case NON_NEGATIVE -> less(value, Polynomial.ZERO);
                case ZERO -> new Sign(value, Relation.NON_ZERO);
                case NON_ZERO -> new Sign(value, Relation.ZERO);
            };
        }

        @Override
        public List<Operand> operands() {
            return List.of(new Operand.Index(value, Type.I64));
        }

        @Override
        public Sign substitute(Substitution substitution) {
            return new Sign(substitution.apply(value), relation);
        }
    }

    /** Holds when an {@code i1} has the expected value. */
    record Truth(Operand value, boolean expected) implements Condition {
        @Override
        public List<Operand> operands() {
            return List.of(value);
        }

        @Override
        public Truth substitute(Substitution substitution) {
            return new Truth(substitution.apply(value), expected);
        }
    }

    /**
     * Holds only if a distance between addresses, which wraps at 64 bits, is not strictly between two limits. It is
     * one unsigned comparison, and may also fail when the limits are in the wrong order.
     */
    record Outside(Polynomial value, Polynomial above, Polynomial below) implements Condition {
        @Override
        public List<Operand> operands() {
            return Stream.of(value, above, below)
                    .<Operand>map(part -> new Operand.Index(part, Type.I64))
                    .toList();
        }

        @Override
        public Outside substitute(Substitution substitution) {
            return new Outside(substitution.apply(value), substitution.apply(above), substitution.apply(below));
        }
    }
}
