package dev.loopwright.pipeline.report;

import dev.loopwright.engine.NestReport;
import dev.loopwright.pass.Remark;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** How often one pass did what. */
public record Tally(String pass, long nestsChanged, long applied, long missed) {
    /** For the given passes, and before them for any other name that a remark bears. */
    public static List<Tally> of(List<FileReport> files, Collection<String> passes) {
        List<NestReport> nests =
                files.stream().flatMap(file -> file.nests().stream()).toList();
        List<Remark> remarks =
                nests.stream().flatMap(nest -> nest.remarks().stream()).toList();
        return Stream.concat(remarks.stream().map(Remark::pass).filter(pass -> !passes.contains(pass)), passes.stream())
                .distinct()
                .map(pass -> new Tally(
                        pass,
                        nests.stream()
                                .filter(nest -> nest.changedBy().contains(pass))
                                .count(),
                        count(remarks, pass, Remark.Kind.APPLIED),
                        count(remarks, pass, Remark.Kind.MISSED)))
                .toList();
    }

    /** Such as "3 of 4 loop nests optimized in 2 files". */
    public static String headline(List<FileReport> files) {
        List<NestReport> nests = files.stream()
                .flatMap(file -> file.nests().stream())
                .filter(NestReport::standsForANest)
                .toList();
        long changed =
                nests.stream().filter(nest -> !nest.changedBy().isEmpty()).count();
        return changed + " of " + PlainText.count(nests.size(), "loop nest") + " optimized in "
                + PlainText.count(files.size(), "file");
    }

    private static long count(List<Remark> remarks, String pass, Remark.Kind kind) {
        return remarks.stream()
                .filter(remark -> remark.kind() == kind && remark.pass().equals(pass))
                .count();
    }
}
