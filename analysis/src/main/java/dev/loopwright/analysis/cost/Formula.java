package dev.loopwright.analysis.cost;

/** A polynomial that is ready to be evaluated many times, on the values that {@link Unknowns} has numbered. */
interface Formula {
    double at(double[] values);
}
