package dev.loopwright.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.loopwright.pipeline.io.InputFile;
import dev.loopwright.pipeline.io.Outputs;
import java.lang.module.ModuleDescriptor.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The file from which the loader learns what each build of a library needs. {@code docs/shipping.md} has its format. */
record LibraryIndex(Path folder, String library) {
    private static final Pattern GLIBC_VERSION = Pattern.compile("\0GLIBC_(2(\\.\\d+)+)(?=\0)");

    record Entry(NativeTarget.Resolved target, Set<String> features, Optional<String> glibc) {}

    /** The newest version of glibc that a library's symbols name. */
    static Optional<String> glibcOf(Path library) {
        return GLIBC_VERSION
                .matcher(InputFile.textOf(library, ISO_8859_1))
                .results()
                .map(version -> version.group(1))
                .max(Comparator.comparing(Version::parse));
    }

    /** Keeps what another execution has built for other targets. */
    void update(List<Entry> entries) {
        Path file = folder.resolve(library + ".properties");
        Map<String, String> facts = new TreeMap<>();
        if (Files.isRegularFile(file)) {
            InputFile.textOf(file, ISO_8859_1)
                    .lines()
                    .map(line -> line.split("=", 2))
                    .filter(pair -> pair.length == 2 && isBuilt(pair[0].replaceFirst("\\.\\w+$", "")))
                    .forEach(pair -> facts.put(pair[0], pair[1]));
        }
        entries.forEach(entry ->
                factsOf(entry).forEach((key, value) -> facts.put(entry.target.name() + "." + key, value)));
        facts.values().removeIf(String::isEmpty);
        if (facts.isEmpty()) {
            Outputs.delete(file);
            return;
        }
        String text = facts.entrySet().stream()
                .map(fact -> fact.getKey() + "=" + fact.getValue() + "\n")
                .collect(Collectors.joining("", "format=1\n", ""));
        // A new time on the file would make Maven pack the jar again.
        if (!Files.isRegularFile(file) || !InputFile.textOf(file, ISO_8859_1).equals(text)) {
            Outputs.write(file, text);
        }
    }

    private boolean isBuilt(String target) {
        return Arrays.stream(Platform.values())
                .anyMatch(platform -> Files.exists(folder.resolve(target).resolve(platform.libraryFile(library))));
    }

    private static Map<String, String> factsOf(Entry entry) {
        NativeTarget.Resolved target = entry.target;
        String triple = target.triple();
        return Map.of(
                "system", target.platform().system(triple),
                "arch", target.architecture(),
                "libc",
                        triple.contains("musl")
                                ? "musl"
                                : triple.contains("android") ? "bionic" : triple.contains("linux") ? "glibc" : "",
                "glibc", entry.glibc.orElse(""),
                "cpu", target.cpu(),
                "features", String.join(",", entry.features));
    }
}
