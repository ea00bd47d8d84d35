package dev.loopwright.pipeline.report;

import static java.util.stream.Collectors.joining;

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
}
