package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.target.Target;
import java.util.Collections;
import java.util.List;

/**
 * What some statements take in one scenario, if they start with empty caches.
 *
 * @param work the cycles if all data were in the first cache
 * @param firstMisses the {@linkplain Reach#nearBurden burden} of what they fetch into that cache
 * @param reaches one for each of the part's {@linkplain Part#streams streams}
 */
record Usage(double work, double firstMisses, double secondMisses, List<Reach> reaches) {
    /** The share of a cache that data can fill before conflicts evict it. */
    private static final double USABLE = 0.75;

    static Usage idle(double work, int streams) {
        return new Usage(work, 0, 0, Collections.nCopies(streams, Reach.NOTHING));
    }

    /** Nothing is fetched twice into a cache that holds all that is used between two uses. */
    static Usage of(
            double work,
            double firstMisses,
            double secondMisses,
            List<Reach> reaches,
            Usage between,
            Target.Caches caches) {
        double near = 0;
        double far = 0;
        for (Reach reach : reaches) {
            near += reach.nearBurden(caches.line());
            far += reach.farBurden(caches.line());
        }
        return new Usage(
                work,
                between.fits(caches.first(), caches) ? Math.min(near, firstMisses) : firstMisses,
                between.fits(caches.second(), caches) ? Math.min(far, secondMisses) : secondMisses,
                reaches);
    }

    boolean fits(int cache, Target.Caches caches) {
        double bytes = 0;
        for (Reach reach : reaches) {
            bytes += reach.room(caches.line());
        }
        return bytes <= cache * USABLE;
    }
}
