package dev.loopwright.maven;

import static dev.loopwright.maven.LoopwrightMojo.given;

import dev.loopwright.pipeline.io.Folders;
import dev.loopwright.pipeline.io.InputException;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.codehaus.plexus.util.SelectorUtils;

/** The sources in a project's folders, and those of them that a target is built from. */
record SourceSet(List<Source> all, List<String> includes, List<String> excludes) {
    /**
     * @param relative to its folder; what patterns match
     * @param output where its IR goes in a target's folder, without the ending
     */
    record Source(Path file, String relative, String output, Language language) {}

    /** The first folder's outputs lie at the top, and each other one's under that folder's name. */
    static SourceSet in(List<Path> folders, List<String> includes, List<String> excludes, Layout layout) {
        Map<Path, Source> sources = new LinkedHashMap<>();
        Map<String, Path> outputs = new HashMap<>();
        for (Path folder : folders) {
            String prefix =
                    folder.equals(folders.get(0)) ? "" : layout.name(folder).replaceAll("[^\\w-]", "_") + "/";
            for (Path file : Folders.filesIn(folder, Language.allEndings())) {
                String relative = folder.relativize(file).toString();
                Source source = new Source(
                        file, relative, prefix + relative, Language.of(relative).orElseThrow());
                if (sources.putIfAbsent(file.normalize(), source) == null) {
                    Path other = outputs.put(source.output, file);
                    if (other != null) {
                        throw InputException.in(
                                layout.name(file),
                                "its output would be that of " + layout.name(other) + "; rename one");
                    }
                }
            }
        }
        return new SourceSet(List.copyOf(sources.values()), given(includes), given(excludes));
    }

    /** Assembly is for one machine, so only a pattern brings it in. */
    List<Source> of(NativeTarget target) {
        return all.stream()
                .filter(source ->
                        (includes.isEmpty() ? source.language != Language.ASSEMBLY : matches(includes, source))
                                || matches(given(target.sourceIncludes), source))
                .filter(source -> !matches(excludes, source) && !matches(given(target.sourceExcludes), source))
                .toList();
    }

    /** As elsewhere in Maven, a pattern that ends in a slash takes the whole folder. */
    private static boolean matches(List<String> patterns, Source source) {
        return patterns.stream()
                .map(pattern -> pattern.strip().replaceFirst("/$", "/**").replace('/', File.separatorChar))
                .anyMatch(pattern -> SelectorUtils.matchPath(pattern, source.relative));
    }
}
