package dev.loopwright.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.loopwright.pipeline.io.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the link needs to know of a target's IR.
 *
 * @param features those that all functions may use; a function with more is one that the library picks at run time
 * @param defined the names of the functions that other files can see
 * @param mayFuse whether the back end decides if some product is rounded before it is added
 */
record IrFacts(Set<String> features, Set<String> defined, boolean mayFuse) {
    private static final Pattern FEATURES = Pattern.compile("^attributes .*\"target-features\"=\"([^\"]*)\"");
    private static final Pattern DEFINITION =
            Pattern.compile("^define (?!internal|private|available_externally)[^@]*@([\\w$.]+)\\(");

    static IrFacts of(List<Path> files) {
        List<List<String>> featureSets = new ArrayList<>();
        Set<String> defined = new TreeSet<>();
        boolean mayFuse = false;
        for (Path file : files) {
            for (String line : outsideOfBodies(file)) {
                Matcher features = FEATURES.matcher(line);
                if (features.find()) {
                    featureSets.add(Stream.of(features.group(1).split(",", -1))
                            .filter(feature -> feature.startsWith("+"))
                            .map(feature -> feature.substring(1))
                            .toList());
                }
                DEFINITION.matcher(line).results().forEach(name -> defined.add(name.group(1)));
                mayFuse |= line.startsWith("declare") && line.contains("@llvm.fmuladd.");
            }
        }
        Set<String> common = new TreeSet<>(featureSets.isEmpty() ? List.of() : featureSets.get(0));
        featureSets.forEach(common::retainAll);
        return new IrFacts(common, defined, mayFuse);
    }

    boolean fuses(String architecture) {
        return switch (architecture) {
            case "x86", "x86_64" -> features.contains("fma") || features.contains("fma4");
            case "arm" -> features.contains("vfp4");
            default -> true;
        };
    }

    private static List<String> outsideOfBodies(Path file) {
        try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
            return lines.filter(line -> line.startsWith("de") || line.startsWith("attributes"))
                    .toList();
        } catch (IOException e) {
            throw InputException.cannot("read", file, e);
        }
    }
}
