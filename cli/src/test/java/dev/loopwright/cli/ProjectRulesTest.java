package dev.loopwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the project to what its manual says. */
class ProjectRulesTest {
    private static final Path ROOT = Path.of("..");

    @Test
    void aModuleUsesOnlyThoseInEarlierRows() throws IOException {
        List<List<String>> rows = matches("(?m)^\\| (`[^|]+`) \\|", read(ROOT.resolve("docs/architecture.md")))
                .map(cell -> matches("`(.+?)`", cell).toList())
                .toList();
        ToLongFunction<String> rowOf = module -> IntStream.range(0, rows.size())
                .filter(row -> rows.get(row).contains(module))
                .findFirst()
                .orElseGet(() -> module.startsWith("pass-") ? rows.indexOf(List.of("pass-*")) : rows.size());

        for (String module : modules()) {
            String dependencies = read(ROOT.resolve(module).resolve("pom.xml")).split("<dependencies>", 2)[1];
            assertThat(rowOf.applyAsLong(module)).as(module).isLessThan(rows.size());
            assertThat(matches("<artifactId>loopwright-([\\w-]+)<", dependencies))
                    .as("what %s uses", module)
                    .allMatch(used -> rowOf.applyAsLong(used) < rowOf.applyAsLong(module));
        }
    }

    @Test
    void theManualListsExactlyTheRemarksThatThereAre() throws IOException {
        Set<String> emitted = new TreeSet<>();
        for (String module : modules()) {
            try (Stream<Path> files = Files.walk(ROOT.resolve(module).resolve("src/main/java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    matches("(?:Message\\.named|Unsupported\\.because)\\(\\s*\"(\\w+)\"", read(file))
                            .forEach(emitted::add);
                }
            }
        }

        Stream<String> documented = matches("(?m)^\\| (`[^|]+`) \\|", read(ROOT.resolve("docs/remarks.md")))
                .flatMap(cell -> matches("`(\\w+)`", cell));

        assertThat(documented).containsExactlyInAnyOrderElementsOf(emitted);
    }

    private static List<String> modules() throws IOException {
        return matches("<module>(.+)</module>", read(ROOT.resolve("pom.xml"))).toList();
    }

    private static String read(Path file) throws IOException {
        return Files.readString(file);
    }

    private static Stream<String> matches(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1));
    }
}
