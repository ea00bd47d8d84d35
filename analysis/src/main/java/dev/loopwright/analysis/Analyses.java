package dev.loopwright.analysis;

import dev.loopwright.analysis.target.Target;

/** The analyses of one function, as passes see them. */
public final class Analyses {
    private final Target target;

    public Analyses(Target target) {
        this.target = target;
    }

    public Target target() {
        return target;
    }
}
