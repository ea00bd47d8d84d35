package dev.loopwright.pipeline.report;

import static java.util.stream.Collectors.joining;

import dev.loopwright.ir.text.Demangler;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Text from users' files, made fit for a terminal, a log or a line of YAML. */
public final class PlainText {
    private static final Pattern UNPRINTABLE =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\uFEFF\\uFFFE\\uFFFF&&[^\\t]]");

    private PlainText() {}

    /** Line breaks and control characters become spaces. */
    public static String line(String text) {
        return UNPRINTABLE.matcher(text).replaceAll(" ");
    }

    public static String lines(String text) {
        return text.lines().map(PlainText::line).collect(joining("\n"));
    }

    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** A function as its source calls it. */
    public static String function(String symbol) {
        return Demangler.of(symbol).name();
    }

    /** Such as "1.25 ms". */
    public static String time(double nanoseconds) {
        int unit = (int) Math.max(0, Math.min(3, Math.log10(nanoseconds) / 3));
        double number = nanoseconds / Math.pow(1000, unit);
        return String.format(
                Locale.ROOT,
                number < 10 ? "%.2f %s" : number < 100 ? "%.1f %s" : "%.0f %s",
                number,
                List.of("ns", "us", "ms", "s").get(unit));
    }

    public static String percent(double share) {
        return String.format(Locale.ROOT, share < 0.1 && share > 0 ? "%.1f%%" : "%.0f%%", 100 * share);
    }
}
