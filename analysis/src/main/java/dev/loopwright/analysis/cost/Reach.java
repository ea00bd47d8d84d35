package dev.loopwright.analysis.cost;

/**
 * The memory that one access touches while some loops run: so many pieces of so many bytes.
 *
 * @param gap the shortest distance between two pieces
 * @param span from the first byte to the last
 */
record Reach(double extent, double pieces, double gap, double span) {
    static final Reach NOTHING = new Reach(0, 0, 0, 0);

    /** A prefetcher starts anew at each piece, which costs as much as so many lines in a row. */
    private static final double RESTART = 2;

    /** The same for pieces that all meet in one set of each cache. */
    private static final double CROWDED_RESTART = 6;

    private static final double LONGEST_RESTART = 5;
    private static final double NEAR_RESTART = 0.5;
    private static final double NEW_PAGE = 1.5;
    private static final double PAGE = 4096;

    static Reach of(int bytes) {
        return new Reach(bytes, 1, Double.POSITIVE_INFINITY, bytes);
    }

    Reach repeated(double stride, double times, int line) {
        double further = stride * (times - 1);
        if (further <= 0 || pieces == 0) {
            return this;
        } else if (stride <= Math.max(extent, line)) {
            return new Reach(extent + further, pieces, gap, span + further);
        }
        boolean slides = stride >= gap && stride <= gap * pieces;
        return new Reach(
                extent, slides ? pieces + further / gap : pieces * times, Math.min(gap, stride), span + further);
    }

    double lines(int line) {
        return Math.min(pieces * Math.ceil(extent / line), Math.ceil(span / line));
    }

    /** The bytes of a cache that it takes. Pieces at a distance that is a power of two crowd into a few sets. */
    double room(int line) {
        return Math.max(
                lines(line) * line,
                pieces > 1 ? Math.min(span, pieces * Math.min(PAGE, (double) Long.lowestOneBit((long) gap))) : 0);
    }

    /** What it takes to fetch from the second cache, in lines that come in a row. */
    double nearBurden(int line) {
        return lines(line)
                + jumps(line)
                        * (isCrowded()
                                ? CROWDED_RESTART
                                : NEAR_RESTART + (pieces > 1 ? NEW_PAGE * Math.min(1, gap / PAGE) : 0));
    }

    /** The same from further away. */
    double farBurden(int line) {
        return lines(line)
                + jumps(line)
                        * Math.max(
                                isCrowded() ? CROWDED_RESTART : RESTART,
                                Math.min(LONGEST_RESTART, 1.5 * extent / line));
    }

    private double jumps(int line) {
        return extent + 2 * line >= gap ? Math.min(1, pieces) : Math.min(pieces, lines(line));
    }

    private boolean isCrowded() {
        return pieces > 1 && Long.lowestOneBit((long) gap) >= PAGE / 4;
    }
}
