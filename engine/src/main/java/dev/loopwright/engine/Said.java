package dev.loopwright.engine;

import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Remedies;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.pass.Remark;
import dev.loopwright.transform.Finding;
import java.util.List;
import java.util.Set;

/** What one pass said about a nest. */
record Said(String pass, List<Finding> findings) {
    /** What holds for the code that runs. Work that a later pass undid leaves only a note. */
    Said about(Nest finished) {
        return new Said(
                pass,
                findings.stream()
                        .filter(finding -> finding.holdsIn(finished) || finding.kind() == Finding.Kind.APPLIED)
                        .map(finding -> finding.holdsIn(finished) ? finding : replaced(finding))
                        .toList());
    }

    private static Finding replaced(Finding work) {
        return new Finding(
                Finding.Kind.NOTE,
                work.location(),
                Message.named("Replaced")
                        .text("a later pass found a better way, and replaced this: {Work}")
                        .with("Work", work.reason().message()),
                Set.of());
    }

    Remark remarkOf(Finding finding, String function, SourceLocation nest) {
        Message message = finding.reason().message();
        boolean refusal = finding.kind() == Finding.Kind.MISSED || finding.kind() == Finding.Kind.FAILED;
        return Remark.of(
                Remark.Kind.valueOf(finding.kind().name()),
                pass,
                function,
                finding.location().or(nest),
                refusal && !message.isMinor() ? Remedies.addTo(message) : message);
    }
}
