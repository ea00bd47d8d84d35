package dev.loopwright.maven;

import dev.loopwright.engine.NestReport;
import dev.loopwright.pass.Remark;
import dev.loopwright.pipeline.report.ClangStyle;
import dev.loopwright.pipeline.report.FileReport;
import dev.loopwright.pipeline.report.Tally;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.maven.plugin.logging.Log;

/** Keeps the build's log short: the totals, the warnings, and the misses worth acting on. */
record RemarkLog(Log log, boolean verbose) {
    private static final int MOST_MISSES = 10;

    void write(List<FileReport> files, Collection<String> passes, String report) {
        List<NestReport> nests =
                files.stream().flatMap(file -> file.nests().stream()).toList();
        List<Remark> all =
                nests.stream().flatMap(nest -> nest.remarks().stream()).toList();
        all.stream()
                .filter(remark -> remark.kind() == Remark.Kind.FAILED)
                .map(ClangStyle::headline)
                .forEach(log::warn);
        List<String> shown = (verbose
                        ? all.stream().filter(remark -> remark.kind() != Remark.Kind.FAILED)
                        : nests.stream().flatMap(nest -> firstObstacle(nest).stream()))
                .map(ClangStyle::headline)
                .distinct()
                .toList();
        shown.stream().limit(verbose ? shown.size() : MOST_MISSES).forEach(log::info);
        if (!verbose && shown.size() > MOST_MISSES) {
            log.info("... and " + (shown.size() - MOST_MISSES) + " more; -Dloopwright.verbose shows all remarks");
        }
        String byPass = Tally.of(files, passes).stream()
                .filter(tally -> tally.nestsChanged() > 0)
                .map(tally -> tally.pass() + " " + tally.nestsChanged())
                .collect(Collectors.joining(", "));
        log.info(Tally.headline(files) + (byPass.isEmpty() ? "" : " (" + byPass + ")") + "; see " + report);
    }

    /** Once a pass has improved a nest, what later ones could not add is rarely worth a change to the source. */
    private static Optional<Remark> firstObstacle(NestReport nest) {
        return nest.remarks().stream()
                .filter(remark ->
                        remark.kind() != Remark.Kind.NOTE && !remark.name().equals("NotProfitable"))
                .findFirst()
                .filter(remark -> remark.kind() == Remark.Kind.MISSED);
    }
}
