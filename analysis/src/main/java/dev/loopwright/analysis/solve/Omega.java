package dev.loopwright.analysis.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether linear constraints have an integer solution, after Pugh, "The Omega test" (1991). A row holds a
 * constant and then one coefficient for each variable. Past its step budget, or on overflow, the answer is "may".
 */
public final class Omega {
    private static final int STEP_BUDGET = 20_000;

    private int steps;

    private Omega() {}

    /** False only if no integers make all {@code zero} rows zero and all {@code nonNegative} rows at least zero. */
    public static boolean maySolve(List<long[]> zero, List<long[]> nonNegative) {
        try {
            int width = Math.max(widest(zero), widest(nonNegative));
            return new Omega().solvable(copy(zero, width), copy(nonNegative, width));
        } catch (ArithmeticException outOfBudgetOrRange) {
            return true;
        }
    }

    private static int widest(List<long[]> rows) {
        int width = 0;
        for (long[] row : rows) {
            width = Math.max(width, row.length);
        }
        return width;
    }

    private static List<long[]> copy(List<long[]> rows) {
        return copy(rows, widest(rows));
    }

    private static List<long[]> copy(List<long[]> rows, int width) {
        List<long[]> copies = new ArrayList<>(rows.size());
        for (long[] row : rows) {
            copies.add(Arrays.copyOf(row, width));
        }
        return copies;
    }

    private boolean solvable(List<long[]> equalities, List<long[]> inequalities) {
        while (!equalities.isEmpty()) {
            if (!eliminate(equalities.remove(equalities.size() - 1), equalities, inequalities)) {
                return false;
            }
        }
        Map<Slope, long[]> tightest = new LinkedHashMap<>();
        for (long[] row : inequalities) {
            spend();
            if (tighten(row)) {
                tightest.merge(new Slope(row, 1), row, (old, other) -> old[0] <= other[0] ? old : other);
            } else if (row[0] < 0) {
                return false;
            }
        }
        List<long[]> rows = new ArrayList<>(tightest.values());
        for (long[] row : rows) {
            long[] opposite = tightest.get(new Slope(row, -1));
            long gap = opposite == null ? 1 : Math.addExact(row[0], opposite[0]);
            if (gap <= 0) {
                return gap == 0 && solvable(copy(List.of(row)), copy(rows));
            }
        }
        dropOneSided(rows);
        return rows.isEmpty() || project(rows, cheapestVariable(rows));
    }

    /** A variable that is bounded on one side only can satisfy all of its rows. */
    private static void dropOneSided(List<long[]> rows) {
        boolean dropped = true;
        while (dropped && !rows.isEmpty()) {
            Census census = new Census(rows);
            dropped = rows.removeIf(census::hasFreeVariable);
        }
    }

    /** How often each variable is bounded from below and from above. */
    private static final class Census {
        final int[] lowers;
        final int[] uppers;

        Census(List<long[]> rows) {
            lowers = new int[rows.get(0).length];
            uppers = new int[lowers.length];
            for (long[] row : rows) {
                for (int variable = 1; variable < row.length; variable++) {
                    if (row[variable] != 0) {
                        (row[variable] > 0 ? lowers : uppers)[variable]++;
                    }
                }
            }
        }

        boolean hasFreeVariable(long[] row) {
            for (int variable = 1; variable < row.length; variable++) {
                if (row[variable] != 0 && (lowers[variable] == 0 || uppers[variable] == 0)) {
                    return true;
                }
            }
            return false;
        }
    }

    /** Solves an equality for one variable, by Euclid's algorithm on the columns, and substitutes it away. */
    private boolean eliminate(long[] equality, List<long[]> equalities, List<long[]> inequalities) {
        long divisor = gcd(equality);
        if (divisor == 0 || equality[0] % divisor != 0) {
            return divisor == 0 && equality[0] == 0;
        }
        Arrays.setAll(equality, i -> equality[i] / divisor);
        List<long[]> others = new ArrayList<>(equalities);
        others.addAll(inequalities);
        int pivot = smallestCoefficient(equality);
        while (Math.abs(equality[pivot]) != 1) {
            spend();
            for (int column = 1; column < equality.length; column++) {
                long times = column == pivot ? 0 : equality[column] / equality[pivot];
                equality[column] -= times * equality[pivot];
                for (long[] row : others) {
                    row[column] = Math.subtractExact(row[column], Math.multiplyExact(times, row[pivot]));
                }
            }
            pivot = smallestCoefficient(equality);
        }
        for (long[] row : others) {
            if (row[pivot] != 0) {
                long times = Math.multiplyExact(-equality[pivot], row[pivot]);
                for (int column = 0; column < row.length; column++) {
                    if (equality[column] != 0) {
                        row[column] = Math.addExact(row[column], Math.multiplyExact(times, equality[column]));
                    }
                }
            }
        }
        return true;
    }

    /** Fourier-Motzkin elimination, made exact by the dark shadow and, between the shadows, by trying each plane. */
    private boolean project(List<long[]> rows, int variable) {
        if (!solvable(new ArrayList<>(), shadow(rows, variable, false))) {
            return false;
        }
        if (isExact(rows, variable) || solvable(new ArrayList<>(), shadow(rows, variable, true))) {
            return true;
        }
        long steepest = rows.stream().mapToLong(row -> -row[variable]).max().orElseThrow();
        for (long[] lower : rows) {
            long slope = lower[variable];
            long planes =
                    slope > 0 ? Math.floorDiv(Math.multiplyExact(steepest, slope) - slope - steepest, steepest) : -1;
            for (long offset = 0; offset <= planes; offset++) {
                spend();
                long[] plane = lower.clone();
                plane[0] = Math.subtractExact(plane[0], offset);
                if (solvable(copy(List.of(plane)), copy(rows))) {
                    return true;
                }
            }
        }
        return false;
    }

    private List<long[]> shadow(List<long[]> rows, int variable, boolean dark) {
        List<long[]> shadow = new ArrayList<>();
        for (long[] lower : rows) {
            if (lower[variable] == 0) {
                shadow.add(lower);
            }
            for (int i = 0; lower[variable] > 0 && i < rows.size(); i++) {
                long[] upper = rows.get(i);
                if (upper[variable] < 0) {
                    spend();
                    long[] row = combine(-upper[variable], lower, lower[variable], upper);
                    row[0] = dark
                            ? Math.subtractExact(row[0], Math.multiplyExact(lower[variable] - 1, -upper[variable] - 1))
                            : row[0];
                    shadow.add(row);
                }
            }
        }
        return shadow;
    }

    /** Prefers a variable whose elimination is exact, then one that makes few new rows. */
    private static int cheapestVariable(List<long[]> rows) {
        int best = 0;
        long bestCost = Long.MAX_VALUE;
        Census census = new Census(rows);
        for (int variable = 1; variable < census.lowers.length; variable++) {
            long pairs = (long) census.lowers[variable] * census.uppers[variable];
            if (pairs > 0 && pairs < bestCost) {
                long cost = pairs + (isExact(rows, variable) ? 0 : STEP_BUDGET);
                if (cost < bestCost) {
                    best = variable;
                    bestCost = cost;
                }
            }
        }
        return best;
    }

    private static boolean isExact(List<long[]> rows, int variable) {
        boolean steepLower = false;
        boolean steepUpper = false;
        for (long[] row : rows) {
            steepLower |= row[variable] > 1;
            steepUpper |= row[variable] < -1;
        }
        return !steepLower || !steepUpper;
    }

    /** Divides an inequality by its coefficients' common factor. False if it has no variable. */
    private static boolean tighten(long[] row) {
        long divisor = gcd(row);
        for (int i = 0; divisor > 1 && i < row.length; i++) {
            row[i] = Math.floorDiv(row[i], divisor);
        }
        return divisor != 0;
    }

    private static long[] combine(long firstTimes, long[] first, long secondTimes, long[] second) {
        long[] sum = new long[first.length];
        for (int i = 0; i < sum.length; i++) {
            if ((first[i] | second[i]) != 0) {
                sum[i] = Math.addExact(
                        Math.multiplyExact(firstTimes, first[i]), Math.multiplyExact(secondTimes, second[i]));
            }
        }
        return sum;
    }

    private static int smallestCoefficient(long[] row) {
        int smallest = 0;
        for (int i = 1; i < row.length; i++) {
            if (row[i] != 0 && (smallest == 0 || Math.abs(row[i]) < Math.abs(row[smallest]))) {
                smallest = i;
            }
        }
        return smallest;
    }

    private static long gcd(long[] row) {
        long divisor = 0;
        for (int i = 1; i < row.length && divisor != 1; i++) {
            for (long next = Math.absExact(row[i]); next != 0; ) {
                long rest = divisor % next;
                divisor = next;
                next = rest;
            }
        }
        return divisor;
    }

    private void spend() {
        if (++steps > STEP_BUDGET) {
            throw new ArithmeticException("step budget");
        }
    }

    /** The coefficients of a row, or their negatives, as a map key. */
    private static final class Slope {
        private final long[] row;
        private final int sign;
        private final int hash;

        Slope(long[] row, int sign) {
            this.row = row;
            this.sign = sign;
            long sum = 0;
            for (int i = 1; i < row.length; i++) {
                sum = 31 * sum + row[i];
            }
            hash = Long.hashCode(sign * sum);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            if (!(other instanceof Slope slope)) {
                return false;
            }
            int i = 1;
            while (i < row.length && sign * row[i] == slope.sign * slope.row[i]) {
                i++;
            }
            return i == row.length;
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }
}
