package dev.loopwright.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** These passes are the proof that the public API is enough to write a real one. */
class PublicPassesTest {
    @ParameterizedTest
    @ValueSource(strings = {"pass-interchange", "pass-flatten"})
    void thePassKeepsToThePublicApi(String module) throws Exception {
        List<String> classes = mainClassesOf(module);
        String unlisted = ApiAudit.unlisted(ApiListing.read(), classes, PublicPassesTest.class.getClassLoader());

        assertThat(classes).isNotEmpty();
        assertThat(unlisted)
                .withFailMessage("%s uses what docs/api.txt does not list:%n%s", module, unlisted)
                .isEmpty();
    }

    private static List<String> mainClassesOf(String module) throws IOException {
        Path sources = Path.of("..", module, "src", "main", "java");
        try (Stream<Path> files = Files.walk(sources)) {
            return files.map(file -> sources.relativize(file).toString())
                    .filter(file -> file.endsWith(".java") && !file.endsWith("package-info.java"))
                    .map(file -> file.replaceFirst("\\.java$", "").replace(File.separatorChar, '.'))
                    .toList();
        }
    }
}
