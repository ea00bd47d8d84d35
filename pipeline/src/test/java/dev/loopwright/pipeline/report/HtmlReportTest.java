package dev.loopwright.pipeline.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.engine.FunctionReport;
import dev.loopwright.engine.NestReport;
import dev.loopwright.engine.profile.Profile;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.pass.Remark;
import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.config.Config;
import dev.loopwright.testtools.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlReportTest {
    private static final String MARKUP = "</script><img src=x onerror=\"document.title='run'\">";

    @TempDir
    Path folder;

    @Test
    void theBrowserFiltersTheNestsAndShowsNamesAsText() throws IOException {
        Tools.leaveOutWithout(Tools.BROWSER);
        Files.writeString(folder.resolve("k.c"), "// " + MARKUP + "\n");
        Optimizer optimizer = Optimizer.load(getClass().getClassLoader());
        Config config = optimizer.defaultConfig();
        List<FunctionReport> functions = Stream.concat(
                        IntStream.range(1, 10_000)
                                .mapToObj(index -> function(
                                        "f" + index, index % 2 == 0 ? Remark.Kind.MISSED : Remark.Kind.APPLIED, index)),
                        Stream.of(function(MARKUP, Remark.Kind.MISSED, 0)))
                .toList();
        Path page = Files.writeString(
                folder.resolve("report.html"),
                HtmlReport.render(
                        List.of(new FileReport("k.ll", functions)),
                        Profile.of(List.of()),
                        config,
                        optimizer.versions(config),
                        file -> new Sources(folder)));

        String shown = Tools.run(
                Tools.BROWSER,
                "--headless",
                // Chromium refuses to start as root with its sandbox on.
                System.getProperty("user.name", "").equals("root") ? List.of("--no-sandbox") : List.of(),
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-component-update",
                "--disable-sync",
                "--disable-background-networking",
                "--user-data-dir=" + folder.resolve("profile"),
                "--dump-dom",
                page.toUri() + "#pass=tile&outcome=missed&sort=function&open");

        assertThat(shown.split("<tr class=\"nest\"", -1)).hasSize(1 + 200);
        assertThat(shown)
                .containsSubsequence(
                        "showing 5000 of 10000",
                        "<b class=\"\">&lt;/script&gt;&lt;img src=x",
                        "Before</h3>",
                        ">f10</b>",
                        ">f100</b>")
                .doesNotContain("<img", "<title>run");
    }

    private static FunctionReport function(String name, Remark.Kind kind, double cycles) {
        SourceLocation place = new SourceLocation("k.c", 1, 1);
        Remark remark = Remark.of(
                kind,
                "tile",
                name,
                place,
                Message.named("Example").text("about {Name}").with("Name", name));
        NestReport.Description description = new NestReport.Description(1, name, name, name, List.of(name), 1);
        return new FunctionReport(
                name,
                List.of(new NestReport(
                        place, "key", cycles, List.of(), List.of(remark), List.of(remark), Optional.of(description))),
                Optional.empty());
    }
}
