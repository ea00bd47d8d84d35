package dev.loopwright.engine;

import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.pass.Remark;
import dev.loopwright.transform.Finding;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What one pass said about a nest. */
record Said(String pass, List<Finding> findings) {
    /** The remarks that hold for the code that runs. Work that a later pass undid leaves only a note. */
    List<Remark> remarksOn(Nest finished, String function) {
        Set<Remark> remarks = new LinkedHashSet<>();
        // The arms of a version hold the same source loops, so a pass may say the same thing twice.
        for (Finding finding : findings) {
            if (finding.holdsIn(finished)) {
                remarks.add(Remark.of(
                        Remark.Kind.valueOf(finding.kind().name()),
                        pass,
                        function,
                        finding.location(),
                        finding.reason()));
            } else if (finding.kind() == Finding.Kind.APPLIED) {
                remarks.add(Remark.of(
                        Remark.Kind.NOTE,
                        pass,
                        function,
                        finding.location(),
                        Message.named("Replaced")
                                .text("a later pass found a better way, and replaced this: {Work}")
                                .with("Work", finding.reason().message())));
            }
        }
        return List.copyOf(remarks);
    }
}
