package dev.loopwright.pipeline.report;

import dev.loopwright.ir.SourceLocation;
import dev.loopwright.pass.Remark;

/** Remarks as clang prints them, which editors and CI servers already understand. */
public final class ClangStyle {
    private ClangStyle() {}

    public static String headline(Remark remark) {
        String flag = switch (remark.kind()) {
            case APPLIED -> "-Rpass";
            case MISSED -> "-Rpass-missed";
            case NOTE -> "-Rpass-analysis";
            case FAILED -> "-Wpass-failed";
        };
        String level = remark.kind() == Remark.Kind.FAILED ? "warning" : "remark";
        return PlainText.line(remark.location() + ": " + level + ": @" + PlainText.function(remark.function()) + ": "
                + remark.text() + " [" + flag + "=" + remark.pass() + "]");
    }

    /** The headline, the source line with a caret, and a note for each other place that the remark names. */
    public static String inFull(Remark remark, Sources sources) {
        StringBuilder text = new StringBuilder(headline(remark) + "\n" + excerpt(remark.location(), sources));
        remark.parts().stream()
                .distinct()
                .forEach(part -> part.location()
                        .filter(place -> !place.equals(remark.location()))
                        .ifPresent(place -> text.append(PlainText.line(place + ": note: " + part.value() + " is here"))
                                .append('\n')
                                .append(excerpt(place, sources))));
        return text.toString();
    }

    private static String excerpt(SourceLocation place, Sources sources) {
        return sources.line(place.file(), place.line())
                .map(line -> {
                    String before = line.substring(0, Math.min(Math.max(place.column() - 1, 0), line.length()));
                    String number = String.valueOf(place.line());
                    String margin = " ".repeat(Math.max(5, number.length()));
                    return margin.substring(number.length()) + number + " | " + line + "\n" + margin + " | "
                            + before.replaceAll("[^\t]", " ") + "^\n";
                })
                .orElse("");
    }
}
