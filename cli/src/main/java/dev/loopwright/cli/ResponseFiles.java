package dev.loopwright.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.loopwright.pipeline.io.InputFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Arguments in a file, {@code @FILE}, with quotes and backslashes as gcc and clang read them. */
final class ResponseFiles {
    private static final int LIMIT_IN_MIB = 16;
    private static final int DEEPEST = 16;

    private ResponseFiles() {}

    /** A word that names no file stays, as it does for the compiler. */
    static List<String> expand(List<String> words) {
        return expand(words, List.of());
    }

    private static List<String> expand(List<String> words, List<String> open) {
        List<String> all = new ArrayList<>();
        for (String word : words) {
            if (word.startsWith("@")
                    && !open.contains(word)
                    && open.size() < DEEPEST
                    && Files.isRegularFile(Path.of(word.substring(1)))) {
                byte[] bytes = InputFile.read(Path.of(word.substring(1)), word, LIMIT_IN_MIB)
                        .bytes();
                List<String> deeper = new ArrayList<>(open);
                deeper.add(word);
                all.addAll(expand(split(new String(bytes, UTF_8).replaceFirst("^\uFEFF", "")), deeper));
            } else {
                all.add(word);
            }
        }
        return all;
    }

    static List<String> split(String text) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        char quote = 0;
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            if (next == '\\' && at + 1 < text.length()) {
                word.append(text.charAt(++at));
            } else if (quote == 0 && (next == '"' || next == '\'')) {
                quote = next;
            } else if (quote != 0 && next == quote) {
                quote = 0;
            } else if (quote == 0 && " \t\r\n".indexOf(next) >= 0) {
                words.add(word.toString());
                word.setLength(0);
            } else {
                word.append(next);
            }
        }
        words.add(word.toString());
        words.removeIf(String::isEmpty);
        return words;
    }

    static String join(List<String> words) {
        return words.stream()
                .map(word -> word.replaceAll("[\\\\\"'\\s]", "\\\\$0"))
                .collect(joining("\n"));
    }
}
