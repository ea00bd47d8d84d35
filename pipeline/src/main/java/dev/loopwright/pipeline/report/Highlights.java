package dev.loopwright.pipeline.report;

import dev.loopwright.engine.profile.Profile;
import dev.loopwright.pass.Remark;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The few lines on a whole build that belong in its log. */
public final class Highlights {
    private static final int MOST = 10;
    private static final double LEAST_SHARE = 0.005;

    private Highlights() {}

    /** The nests that took the most time or, without a profile, the misses in those that are estimated to. */
    public static List<String> of(List<FileReport> files, Profile profile) {
        // A project that is built for several targets has each nest several times.
        Set<Profile.Key> seen = new HashSet<>();
        List<Standing> all = Standing.of(files, profile).stream()
                .filter(each -> seen.add(each.key()) || each.measured().isEmpty())
                .toList();
        double total = all.stream().mapToDouble(Standing::nanoseconds).sum();
        if (total > 0) {
            return Stream.concat(
                            Stream.of("Where the " + PlainText.time(total) + " in loops went:"),
                            all.stream()
                                    .filter(each -> each.nanoseconds() >= LEAST_SHARE * total)
                                    .limit(MOST)
                                    .map(each -> line(each, total)))
                    .toList();
        }
        List<String> misses = all.stream()
                .flatMap(each -> each.miss().stream())
                .filter(remark -> remark.kind() == Remark.Kind.MISSED)
                .map(ClangStyle::headline)
                .distinct()
                .toList();
        return Stream.concat(
                        misses.stream().limit(MOST),
                        misses.size() > MOST
                                ? Stream.of("... and " + (misses.size() - MOST)
                                        + " more misses, in nests that are estimated to take less time")
                                : Stream.empty())
                .toList();
    }

    private static String line(Standing each, double total) {
        return PlainText.line("%s: @%s: %s, %s: %s%s"
                .formatted(
                        each.nest().location(),
                        PlainText.function(each.function()),
                        PlainText.percent(each.nanoseconds() / total),
                        each.outcome(),
                        each.cause(),
                        each.nextStep().isEmpty() ? "" : "; " + each.nextStep()));
    }
}
