package dev.loopwright.pipeline.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.Mustache;
import dev.loopwright.engine.NestReport;
import dev.loopwright.engine.Stage;
import dev.loopwright.engine.profile.Measurement;
import dev.loopwright.engine.profile.Profile;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.pass.Remark;
import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.config.Config;
import dev.loopwright.pipeline.io.Json;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One self-contained page. The nests are data in it, which its script shows as text, and a few at a time. */
public final class HtmlReport {
    private static final int LINES_OF_AN_UNLIFTED_NEST = 6;
    private static final int MOST_LINES = 80;

    record Page(
            String headline, String version, String order, List<Pass> passes, List<Version> versions, String nests) {}

    record Pass(Tally tally, String version) {}

    record Version(String name, String version) {}

    /** @param share of the measured time, or of the estimated one if there is no profile */
    record Row(
            String function,
            String place,
            String file,
            double share,
            String time,
            double calls,
            String outcome,
            String cause,
            String nextStep,
            List<String> facts,
            List<Line> source,
            Optional<NestReport.Description> code,
            boolean changed,
            List<Said> remarks) {}

    record Line(int number, String text, boolean remarked) {}

    record Said(String kind, String pass, String name, String place, String text) {}

    private HtmlReport() {}

    /** @param versions of the passes and targets, by name */
    public static String render(
            List<FileReport> files,
            Profile profile,
            Config config,
            Map<String, String> versions,
            java.util.function.Function<FileReport, Sources> sources) {
        List<Standing> nests = Standing.of(files, profile);
        double measured =
                nests.stream()
                        .collect(Collectors.toMap(Standing::key, Standing::nanoseconds, Math::max))
                        .values()
                        .stream()
                        .mapToDouble(time -> time)
                        .sum();
        double estimated = Math.max(
                1, nests.stream().mapToDouble(each -> each.nest().cycles()).sum());
        List<Row> rows = nests.stream()
                .map(each -> row(
                        each,
                        measured > 0
                                ? each.nanoseconds() / measured
                                : each.nest().cycles() / estimated,
                        sources.apply(each.file())))
                .toList();
        List<Pass> passes = Tally.of(files, config.versions().keySet()).stream()
                .map(tally -> new Pass(tally, versions.getOrDefault(tally.pass(), Optimizer.version())))
                .toList();
        List<Version> targets = versions.entrySet().stream()
                .filter(entry -> !config.versions().containsKey(entry.getKey()))
                .map(entry -> new Version(entry.getKey(), entry.getValue()))
                .toList();
        // Within a script, only a tag could end the data.
        String data = new String(Json.bytesOf(rows), UTF_8).replace("<", "\\u003c");
        Page page = new Page(
                Tally.headline(files),
                Optimizer.version(),
                config.passes().stream().map(Stage::spell).collect(joining(", ")),
                passes,
                targets,
                data);
        try (Reader template =
                new InputStreamReader(requireNonNull(HtmlReport.class.getResourceAsStream("report.mustache")), UTF_8)) {
            return Mustache.compiler().compile(template).execute(page);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Row row(Standing each, double share, Sources sources) {
        NestReport nest = each.nest();
        return new Row(
                PlainText.function(each.function()),
                nest.location().toString(),
                each.file().file(),
                share,
                each.measured()
                        .map(unused -> PlainText.time(each.nanoseconds()))
                        .orElse(""),
                each.measured().map(Measurement::calls).orElse(0.0),
                each.outcome(),
                each.cause(),
                each.nextStep(),
                each.facts(),
                source(nest, sources),
                nest.description(),
                !nest.changedBy().isEmpty(),
                nest.remarks().stream()
                        .map(remark -> said(remark, nest.location()))
                        .toList());
    }

    private static List<Line> source(NestReport nest, Sources sources) {
        SourceLocation start = nest.location();
        Set<Integer> remarked = nest.remarks().stream()
                .flatMap(remark -> Stream.concat(
                        Stream.of(remark.location()),
                        remark.parts().stream().flatMap(part -> part.location().stream())))
                .filter(place -> place.file().equals(start.file()))
                .map(SourceLocation::line)
                .collect(Collectors.toSet());
        int last = nest.description()
                .map(NestReport.Description::lastLine)
                .orElse(remarked.stream().reduce(start.line() + LINES_OF_AN_UNLIFTED_NEST - 1, Math::max));
        return IntStream.rangeClosed(start.line() - 1, last + 1)
                .limit(MOST_LINES)
                .boxed()
                .flatMap(
                        number -> sources
                                .line(start.file(), number)
                                .map(text -> new Line(number, text, remarked.contains(number)))
                                .stream())
                .toList();
    }

    private static Said said(Remark remark, SourceLocation nest) {
        return new Said(
                remark.kind().name().toLowerCase(Locale.ROOT),
                remark.pass(),
                remark.name(),
                remark.location().seenFrom(nest),
                remark.text());
    }
}
