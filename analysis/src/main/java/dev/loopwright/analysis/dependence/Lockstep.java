package dev.loopwright.analysis.dependence;

import java.util.Comparator;
import java.util.Optional;

/** Decides how many iterations of a loop can run side by side, each statement for all of them before the next. */
public final class Lockstep {
    private Lockstep() {}

    /** The carried dependence that allows the fewest; its least distance is their number. */
    public static Optional<Dependence> limit(Dependences dependences) {
        return dependences.carried().stream()
                .filter(dependence -> !isKept(dependence))
                .min(Comparator.comparingInt(Dependence::leastDistance));
    }

    private static boolean isKept(Dependence dependence) {
        for (Directions inner :
                dependence.directions().subList(1, dependence.directions().size())) {
            if (inner.greater()) {
                return false;
            } else if (!inner.equal()) {
                return true;
            }
        }
        return dependence.sourcePosition() < dependence.sinkPosition();
    }
}
