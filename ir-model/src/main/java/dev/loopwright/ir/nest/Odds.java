package dev.loopwright.ir.nest;

/** What is known of how often a branch takes its first arm, as shares from 0 to 1. */
public record Odds(double least, double most) {
    public static final Odds UNKNOWN = new Odds(0, 1);
    public static final Odds NEVER = new Odds(0, 0);

    /** The share that is nearest to a guess. */
    public double nearest(double guess) {
        return Math.max(least, Math.min(most, guess));
    }
}
