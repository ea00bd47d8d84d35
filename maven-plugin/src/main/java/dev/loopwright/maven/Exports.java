package dev.loopwright.maven;

import static java.util.stream.Collectors.joining;

import dev.loopwright.pipeline.io.InputException;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.codehaus.plexus.util.SelectorUtils;

/** The symbols that a library shows, in the words of each system's linker. */
record Exports(List<String> patterns, Platform platform) {
    Exports {
        for (String pattern : patterns) {
            if (!pattern.matches("[\\w$.*?]+")) {
                throw InputException.of(
                        "the export '" + pattern + "' is no symbol; use letters, digits, _ and the wildcards * and ?");
            }
        }
    }

    /** @param defined what the sources define, since the linkers for Windows take no wildcards */
    String file(Collection<String> defined) {
        return switch (platform) {
            case ELF -> patterns.stream().collect(joining(";\n    ", "{\n  global:\n    ", ";\n  local: *;\n};\n"));
            case MACOS -> patterns.stream().collect(joining("\n_", "_", "\n"));
            case MINGW, MSVC ->
                patterns.stream()
                        .flatMap(pattern -> pattern.matches(".*[*?].*")
                                ? defined.stream().filter(name -> SelectorUtils.match(pattern, name))
                                : Stream.of(pattern))
                        .distinct()
                        .collect(joining("\n", "EXPORTS\n", "\n"));
        };
    }

    List<String> flags(String file) {
        return switch (platform) {
            case ELF -> List.of("-Xlinker", "--version-script=" + file);
            case MACOS -> List.of("-Xlinker", "-exported_symbols_list", "-Xlinker", file);
            case MINGW -> List.of("-Xlinker", file);
            case MSVC -> List.of("-Xlinker", "/def:" + file);
        };
    }
}
