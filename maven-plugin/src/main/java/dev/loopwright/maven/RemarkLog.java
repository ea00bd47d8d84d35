package dev.loopwright.maven;

import dev.loopwright.pass.Remark;
import dev.loopwright.pipeline.report.ClangStyle;
import dev.loopwright.pipeline.report.FileReport;
import dev.loopwright.pipeline.report.Highlights;
import dev.loopwright.pipeline.report.ProfileFile;
import dev.loopwright.pipeline.report.Tally;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.maven.plugin.logging.Log;

/** Keeps the build's log short: the warnings, what matters most, and the totals. */
record RemarkLog(Log log, boolean verbose) {
    void write(List<FileReport> files, ProfileFile profile, Collection<String> passes, String report) {
        Map<Boolean, List<String>> byWarning = files.stream()
                .flatMap(file -> file.remarks().stream())
                .collect(Collectors.partitioningBy(
                        remark -> remark.kind() == Remark.Kind.FAILED,
                        Collectors.mapping(ClangStyle::headline, Collectors.toList())));
        byWarning.getOrDefault(true, List.of()).forEach(log::warn);
        // Other executions may build the functions that this one lacks.
        profile.warningsFor(files, false).forEach(log::warn);
        if (verbose) {
            byWarning.getOrDefault(false, List.of()).stream().distinct().forEach(log::info);
        }
        if (!verbose || !profile.profile().nests().isEmpty()) {
            Highlights.of(files, profile.profile()).forEach(log::info);
        }
        String byPass = Tally.of(files, passes).stream()
                .filter(tally -> tally.nestsChanged() > 0)
                .map(tally -> tally.pass() + " " + tally.nestsChanged())
                .collect(Collectors.joining(", "));
        log.info(Tally.headline(files) + (byPass.isEmpty() ? "" : " (" + byPass + ")") + "; see " + report);
    }
}
