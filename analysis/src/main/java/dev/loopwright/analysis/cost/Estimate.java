package dev.loopwright.analysis.cost;

/** The modelled cycles of one run: those of its instructions, and those of fetching their data. */
public record Estimate(double work, double memory) {
    /** The share of the shorter of the two that the longer does not hide. */
    private static final double EXPOSED = 0.3;

    public double cycles() {
        return Math.max(work, memory) + EXPOSED * Math.min(work, memory);
    }
}
