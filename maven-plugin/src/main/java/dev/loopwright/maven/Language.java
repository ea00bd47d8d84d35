package dev.loopwright.maven;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** What a source is written in, by the end of its name. */
enum Language {
    C(".c"),
    CXX(".cc", ".cpp", ".cxx"),
    ASSEMBLY(".s", ".S");

    @SuppressWarnings("ImmutableEnumChecker") // List.of
    private final List<String> endings;

    Language(String... endings) {
        this.endings = List.of(endings);
    }

    static List<String> allEndings() {
        return Arrays.stream(values())
                .flatMap(language -> language.endings.stream())
                .toList();
    }

    static Optional<Language> of(String file) {
        return Arrays.stream(values())
                .filter(language -> language.endings.stream().anyMatch(file::endsWith))
                .findFirst();
    }

    /** Clang refuses the standard of another language. */
    boolean takes(String flag) {
        return !flag.startsWith("-std=") || this == (flag.contains("++") ? CXX : C);
    }
}
