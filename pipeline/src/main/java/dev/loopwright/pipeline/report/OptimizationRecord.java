package dev.loopwright.pipeline.report;

import static java.util.stream.Collectors.joining;

import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.engine.PassCatalog;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.pass.Remark;
import java.util.List;
import java.util.StringJoiner;

/** Remarks as LLVM's {@code *.opt.yaml}. Its readers want each string single-quoted and on one line. */
public final class OptimizationRecord {
    private OptimizationRecord() {}

    public static String of(String file, List<Remark> remarks) {
        return (remarks.isEmpty() ? List.of(nothingToReport(file)) : remarks)
                .stream().map(OptimizationRecord::document).collect(joining());
    }

    /** llvm-remarkutil rejects an empty file. */
    private static Remark nothingToReport(String file) {
        return Remark.of(
                Remark.Kind.NOTE,
                PassCatalog.LIFT,
                "(module)",
                new SourceLocation(file, 1, 1),
                Message.named("NothingToReport").text("there are no remarks on this file"));
    }

    private static String document(Remark remark) {
        String tag = switch (remark.kind()) {
            case APPLIED -> "Passed";
            case MISSED -> "Missed";
            case NOTE -> "Analysis";
            case FAILED -> "Failure";
        };
        StringJoiner text = new StringJoiner("\n", "", "\n...\n")
                .add("--- !" + tag)
                .add("Pass: " + quote(remark.pass()))
                .add("Name: " + quote(remark.name()))
                .add(debugLoc(remark.location()))
                .add("Function: " + quote(remark.function()));
        if (!remark.parts().isEmpty()) {
            text.add("Args:");
        }
        for (Message.Argument part : remark.parts()) {
            text.add("  - " + part.key() + ": " + quote(part.value()));
            part.location().ifPresent(place -> text.add("    " + debugLoc(place)));
        }
        return text.toString();
    }

    private static String debugLoc(SourceLocation place) {
        return "DebugLoc: { File: " + quote(place.file()) + ", Line: " + place.line() + ", Column: " + place.column()
                + " }";
    }

    private static String quote(String text) {
        return "'" + PlainText.line(text).replace("'", "''") + "'";
    }
}
