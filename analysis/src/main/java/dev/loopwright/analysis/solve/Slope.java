package dev.loopwright.analysis.solve;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The coefficients of a linear constraint. Few are not zero, so only those are kept, in the variables' order. */
final class Slope {
    private final int[] variables;
    private final long[] coefficients;
    private final int hash;
    private final long divisor;
    private @Nullable Slope negated;

    private Slope(int[] variables, long[] coefficients) {
        this.variables = variables;
        this.coefficients = coefficients;
        int sum = 0;
        long common = 0;
        for (int i = 0; i < variables.length; i++) {
            sum = (sum * 31 + variables[i]) * 127 + Long.hashCode(coefficients[i]) * (variables[i] + 1);
            common = gcd(common, Math.absExact(coefficients[i]));
        }
        this.hash = sum;
        this.divisor = common;
    }

    /** From the coefficient of each variable. Variables count from 1. */
    static Slope of(long[] dense) {
        Builder builder = new Builder(dense.length);
        for (int variable = 1; variable < dense.length; variable++) {
            builder.add(variable, dense[variable]);
        }
        return builder.build();
    }

    int size() {
        return variables.length;
    }

    int variableAt(int index) {
        return variables[index];
    }

    long coefficientAt(int index) {
        return coefficients[index];
    }

    void markVariables(BitSet marks) {
        for (int variable : variables) {
            marks.set(variable);
        }
    }

    long coefficientOf(int variable) {
        for (int i = 0; i < variables.length && variables[i] <= variable; i++) {
            if (variables[i] == variable) {
                return coefficients[i];
            }
        }
        return 0;
    }

    /** The greatest common divisor of the coefficients, or zero if there is none. */
    long divisor() {
        return divisor;
    }

    /** The first variable whose coefficient is least in magnitude. */
    int flattest() {
        int least = 0;
        for (int i = 1; i < coefficients.length; i++) {
            least = Math.abs(coefficients[i]) < Math.abs(coefficients[least]) ? i : least;
        }
        return variables[least];
    }

    Slope negated() {
        if (negated == null) {
            negated = dividedBy(-1);
        }
        return negated;
    }

    /** Rounds toward zero. */
    Slope dividedBy(long by) {
        return dividedWithout(0, by);
    }

    Slope dividedWithout(int variable, long by) {
        Builder builder = new Builder(size());
        for (int i = 0; i < size(); i++) {
            builder.add(variables[i], variables[i] == variable ? 0 : coefficients[i] / by);
        }
        return builder.build();
    }

    /** {@code times * this + otherTimes * other}. */
    Slope combined(long times, long otherTimes, Slope other) {
        Builder builder = new Builder(size() + other.size());
        for (int i = 0, j = 0; i < size() || j < other.size(); ) {
            int mine = i < size() ? variables[i] : Integer.MAX_VALUE;
            int theirs = j < other.size() ? other.variables[j] : Integer.MAX_VALUE;
            long first = mine <= theirs ? Math.multiplyExact(times, coefficients[i++]) : 0;
            long second = theirs <= mine ? Math.multiplyExact(otherTimes, other.coefficients[j++]) : 0;
            builder.add(Math.min(mine, theirs), Math.addExact(first, second));
        }
        return builder.build();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Slope slope
                && Arrays.equals(variables, slope.variables)
                && Arrays.equals(coefficients, slope.coefficients);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    private static long gcd(long first, long second) {
        return first == 1 || second == 0 ? first : gcd(second, first % second);
    }

    private static final class Builder {
        private final int[] variables;
        private final long[] coefficients;
        private int size;

        Builder(int most) {
            variables = new int[most];
            coefficients = new long[most];
        }

        void add(int variable, long coefficient) {
            if (coefficient != 0) {
                variables[size] = variable;
                coefficients[size++] = coefficient;
            }
        }

        Slope build() {
            return size == variables.length
                    ? new Slope(variables, coefficients)
                    : new Slope(Arrays.copyOf(variables, size), Arrays.copyOf(coefficients, size));
        }
    }
}
