package dev.loopwright.pass.vplan.plan;

/**
 * Where in a vector the live iterations lie. A reverse or a splice leads from one frame to another, so two of them in
 * a row are one, or none. Nothing reads a lane that is not live.
 */
public enum Frame {
    /** The first iteration in lane 0. */
    FORWARD,
    /** The first iteration in the top lane: a reverse of the whole vector. */
    REVERSED,
    /** The last live iteration in lane 0: a reverse of the live lanes only. */
    MIRRORED;

    /** The usual name of the permutation from this frame to another. */
    public String permutationTo(Frame other) {
        if (this == MIRRORED && other == REVERSED) {
            return "splice.left";
        } else if (this == REVERSED && other == MIRRORED) {
            return "splice.right";
        }
        return this == MIRRORED || other == MIRRORED ? "vp.reverse" : "reverse";
    }
}
