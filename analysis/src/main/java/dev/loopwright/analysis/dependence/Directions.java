package dev.loopwright.analysis.dependence;

import dev.loopwright.ir.PublicApi;

/** How the iteration of one loop in which the source runs may compare with that in which the sink runs. */
@PublicApi
public record Directions(boolean less, boolean equal, boolean greater) {
    public static final Directions LESS = new Directions(true, false, false);
    public static final Directions EQUAL = new Directions(false, true, false);
    public static final Directions ANY = new Directions(true, true, true);

    @Override
    public String toString() {
        return less && equal && greater ? "*" : (less ? "<" : "") + (greater ? ">" : "") + (equal ? "=" : "");
    }
}
