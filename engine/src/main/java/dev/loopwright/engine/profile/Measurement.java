package dev.loopwright.engine.profile;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One line of a profile: what one process saw of one nest. {@code docs/profiling.md} has the format.
 *
 * @param code tells apart the forms that builds have given the nest
 * @param nanoseconds without the time in other nests that have counters
 */
public record Measurement(
        int format,
        String file,
        String function,
        String nest,
        String code,
        double calls,
        double nanoseconds,
        List<Ratio> loops,
        List<Ratio> conditions,
        List<Ratio> checks,
        List<Ratio> arms) {
    public static final int FORMAT = 1;

    /** A mean trip count or a share, as a fraction. */
    public record Ratio(String at, double sum, double of) {
        public double value() {
            return sum / of;
        }
    }

    Measurement plus(Measurement other) {
        return new Measurement(
                format,
                file,
                function,
                nest,
                code,
                calls + other.calls,
                nanoseconds + other.nanoseconds,
                plus(loops, other.loops),
                plus(conditions, other.conditions),
                plus(checks, other.checks),
                plus(arms, other.arms));
    }

    private static List<Ratio> plus(List<Ratio> these, List<Ratio> those) {
        Map<String, Ratio> sums = new LinkedHashMap<>();
        Stream.concat(these.stream(), those.stream())
                .forEach(each -> sums.merge(
                        each.at,
                        each,
                        (first, second) -> new Ratio(first.at, first.sum + second.sum, first.of + second.of)));
        return List.copyOf(sums.values());
    }

    static Optional<Double> valueAt(List<Ratio> ratios, String at) {
        return ratios.stream()
                .filter(each -> each.at.equals(at) && each.of > 0)
                .map(Ratio::value)
                .findFirst();
    }
}
