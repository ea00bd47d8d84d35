package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.target.Target;

/** The state of one evaluation of a price. */
final class Run {
    final double[] values;
    final double density;
    final Target.Caches caches;

    /** The lanes in use in the vector loop around the part that is being evaluated. */
    double lanes = 1;

    /** How many loops around it are being evaluated at several iterations. */
    int sampling;

    Run(double[] values, double density, Target.Caches caches) {
        this.values = values;
        this.density = density;
        this.caches = caches;
    }
}
