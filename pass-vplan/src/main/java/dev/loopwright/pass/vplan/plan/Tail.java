package dev.loopwright.pass.vplan.plan;

/** How a vector loop keeps lanes past the last iteration from having effects. */
public enum Tail {
    /** It runs only whole vectors. */
    NONE,
    /** By the header mask, which every recipe with an effect adds to its own. */
    MASK,
    /** By an explicit vector length. */
    EVL
}
