package dev.loopwright.testtools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;

/** Compiles small Java sources against the class path of the running tests. */
public final class Javac {
    private Javac() {}

    /**
     * Both maps hold source text by class name. The {@code stubs} hide the classes of the same names, and are left out
     * of the result, which so looks like a jar that was built for another release.
     */
    public static URLClassLoader compile(Path folder, Map<String, String> sources, Map<String, String> stubs) {
        try {
            Path classes = Files.createDirectories(folder.resolve("classes"));
            Path stubFolder = Files.createDirectories(folder.resolve("stubs"));
            write(stubFolder, stubs);
            List<String> arguments = new ArrayList<>(List.of("-proc:none", "-implicit:none", "-Xprefer:source"));
            arguments.addAll(List.of("-d", classes.toString(), "-sourcepath", stubFolder.toString()));
            arguments.addAll(List.of("-classpath", System.getProperty("java.class.path")));
            arguments.addAll(write(folder.resolve("sources"), sources));
            ByteArrayOutputStream log = new ByteArrayOutputStream();
            if (ToolProvider.getSystemJavaCompiler().run(null, log, log, arguments.toArray(String[]::new)) != 0) {
                throw new IllegalArgumentException(log.toString(UTF_8));
            }
            return new URLClassLoader(new URL[] {classes.toUri().toURL()}, Javac.class.getClassLoader());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> write(Path root, Map<String, String> sources) throws IOException {
        List<String> files = new ArrayList<>();
        for (Map.Entry<String, String> source : sources.entrySet()) {
            Path file = root.resolve(source.getKey().replace('.', File.separatorChar) + ".java");
            Files.createDirectories(file.getParent());
            files.add(Files.writeString(file, source.getValue()).toString());
        }
        return files;
    }
}
