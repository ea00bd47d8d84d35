package dev.loopwright.pipeline.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.Mustache;
import dev.loopwright.engine.FunctionReport;
import dev.loopwright.engine.NestReport;
import dev.loopwright.engine.Stage;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.pass.Remark;
import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.config.Config;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One self-contained page. The template escapes every value, and the page's script reads only the DOM. */
public final class HtmlReport {
    private static final int LINES_OF_AN_UNLIFTED_NEST = 4;
    private static final int MOST_LINES = 60;

    record Page(
            String headline,
            String version,
            String order,
            List<Row> summary,
            List<Version> versions,
            List<Card> cards) {}

    record Row(Tally tally, String version) {}

    record Version(String name, String version) {}

    record Card(
            String function,
            String place,
            String file,
            boolean optimized,
            List<String> changedBy,
            List<Line> source,
            List<Code> code,
            List<Said> remarks) {}

    record Line(int number, String text, boolean remarked) {}

    record Code(String before, String after, String schedule, String gain, List<String> assumptions, boolean assumes) {}

    record Said(String kind, String pass, String name, String place, String text) {}

    private HtmlReport() {}

    /** @param versions of the passes and targets, by name */
    public static String render(
            List<FileReport> files,
            Config config,
            Map<String, String> versions,
            java.util.function.Function<FileReport, Sources> sources) {
        List<Card> cards = new ArrayList<>();
        for (FileReport file : files) {
            for (FunctionReport function : file.functions()) {
                function.nests().forEach(nest -> cards.add(card(file, function, nest, sources.apply(file))));
            }
        }
        List<Row> summary = Tally.of(files, config.versions().keySet()).stream()
                .map(tally -> new Row(tally, versions.getOrDefault(tally.pass(), Optimizer.version())))
                .toList();
        List<Version> targets = versions.entrySet().stream()
                .filter(entry -> !config.versions().containsKey(entry.getKey()))
                .map(entry -> new Version(entry.getKey(), entry.getValue()))
                .toList();
        Page page = new Page(
                Tally.headline(files),
                Optimizer.version(),
                config.passes().stream().map(Stage::spell).collect(joining(", ")),
                summary,
                targets,
                cards);
        try (Reader template =
                new InputStreamReader(requireNonNull(HtmlReport.class.getResourceAsStream("report.mustache")), UTF_8)) {
            return Mustache.compiler().compile(template).execute(page);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Card card(FileReport file, FunctionReport function, NestReport nest, Sources sources) {
        boolean optimized = !nest.changedBy().isEmpty();
        return new Card(
                function.name(),
                nest.location().toString(),
                file.file(),
                optimized,
                nest.changedBy(),
                source(nest, sources),
                nest.description().stream().map(HtmlReport::code).toList(),
                nest.remarks().stream().map(HtmlReport::said).toList());
    }

    private static List<Line> source(NestReport nest, Sources sources) {
        SourceLocation start = nest.location();
        int last = nest.description()
                .map(NestReport.Description::lastLine)
                .orElse(start.line() + LINES_OF_AN_UNLIFTED_NEST - 1);
        Set<Integer> remarked = nest.remarks().stream()
                .map(Remark::location)
                .filter(place -> place.file().equals(start.file()))
                .map(SourceLocation::line)
                .collect(Collectors.toSet());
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

    private static Code code(NestReport.Description nest) {
        return new Code(
                nest.before(),
                nest.after(),
                nest.schedule(),
                String.format(Locale.ROOT, "%.1f", nest.gain()),
                nest.assumptions(),
                !nest.assumptions().isEmpty());
    }

    private static Said said(Remark remark) {

        return new Said(
                remark.kind().name().toLowerCase(Locale.ROOT),
                remark.pass(),
                remark.name(),
                "line " + remark.location().line(),
                remark.text());
    }
}
