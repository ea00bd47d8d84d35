package dev.loopwright.analysis.solve;

/** A linear expression in integer variables. Arithmetic throws on overflow. */
record Row(long constant, Slope slope) {
    /** From the constant, followed by the coefficient of each variable. */
    static Row of(long... dense) {
        return new Row(dense[0], Slope.of(dense));
    }

    long coefficientOf(int variable) {
        return slope.coefficientOf(variable);
    }

    /** Of two inequalities with one slope, the one that implies the other. */
    Row tighter(Row other) {
        return constant <= other.constant ? this : other;
    }

    Row negated() {
        return new Row(Math.negateExact(constant), slope.negated());
    }

    Row minus(long amount) {
        return new Row(Math.subtractExact(constant, amount), slope);
    }

    /** {@code times * this + otherTimes * other}. */
    Row combined(long times, long otherTimes, Row other) {
        return new Row(
                Math.addExact(Math.multiplyExact(times, constant), Math.multiplyExact(otherTimes, other.constant)),
                slope.combined(times, otherTimes, other.slope));
    }

    /** Adds {@code other} as often as this row holds the variable, times {@code sign}. */
    Row plusPer(int variable, long sign, Row other) {
        long times = coefficientOf(variable);
        return times == 0 ? this : combined(1, Math.multiplyExact(sign, times), other);
    }

    /** Divided by its coefficients' common factor. It is at least zero for the same integers. */
    Row tightened() {
        long divisor = slope.divisor();
        return divisor <= 1 ? this : new Row(Math.floorDiv(constant, divisor), slope.dividedBy(divisor));
    }
}
