package dev.loopwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.testtools.NeedsLlvm;
import dev.loopwright.testtools.Tools;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each folder under {@code released} holds what a release accepted and wrote. Later versions never edit one. */
class ReleasedSurfaceTest {
    private static final Optimizer OPTIMIZER = Optimizer.load(ReleasedSurfaceTest.class.getClassLoader());

    @TempDir
    Path folder;

    private final StringWriter err = new StringWriter();

    static Stream<Path> releases() throws IOException {
        try (Stream<Path> folders = Files.list(Path.of("src", "test", "resources", "released"))) {
            return folders.toList().stream();
        }
    }

    @ParameterizedTest
    @MethodSource("releases")
    void itsCommandsAndConfigsStillWork(Path release) throws IOException {
        for (String command : Files.readAllLines(release.resolve("commands.txt"))) {
            List<String> words = List.of(command.split(" ", -1));

            int status = run(release, words.subList(1, words.size()));

            assertThat(status).as("%s%n%s", command, err).isEqualTo(Integer.parseInt(words.get(0)));
        }
    }

    @ParameterizedTest
    @MethodSource("releases")
    void itsRemarksKeepTheirNames(Path release) throws IOException {
        // ProjectRulesTest holds the manual to the code.
        assertThat(Files.readString(Path.of("..", "docs", "remarks.md")))
                .contains(Files.readAllLines(release.resolve("remark-names.txt")).stream()
                        .map(name -> "`" + name + "`")
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("releases")
    void recordsKeepTheirKindsAndKeys(Path release) throws IOException {
        run(
                release,
                List.of(
                        "$IN/kernel.ll",
                        "--disable-output",
                        "--passes=interchange,distribute,interchange,flatten",
                        "--remarks",
                        "$OUT/now.yaml"));

        assertThat(skeleton(folder.resolve("now.yaml"))).containsAll(skeleton(release.resolve("kernel.opt.yaml")));
    }

    @ParameterizedTest
    @MethodSource("releases")
    @NeedsLlvm
    void itsRecordsStillOpen(Path release) {
        Tools.run(
                Tools.REMARKUTIL,
                "yaml2bitstream",
                release.resolve("kernel.opt.yaml"),
                "-o",
                folder.resolve("remarks"));

        assertThat(folder.resolve("remarks")).isNotEmptyFile();
    }

    private static List<String> skeleton(Path record) throws IOException {
        return Pattern.compile("(?m)^--- !\\w+|^(?:Pass|Name): .*|^[ -]*\\w+:")
                .matcher(Files.readString(record))
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
    }

    private int run(Path release, List<String> words) {
        err.getBuffer().setLength(0);
        return Main.run(
                words.stream()
                        .map(word -> word.replace("$IN", release.toString()).replace("$OUT", folder.toString()))
                        .toList(),
                new Streams(InputStream.nullInputStream(), OutputStream.nullOutputStream(), new PrintWriter(err)),
                () -> OPTIMIZER);
    }
}
