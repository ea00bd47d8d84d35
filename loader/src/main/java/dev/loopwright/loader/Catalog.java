package dev.loopwright.loader;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Reads which builds of a library there are from its index, {@code native/NAME.properties}, in each jar that has one. */
final class Catalog {
    private static final String FORMAT = "1";

    private Catalog() {}

    static List<Build> of(Class<?> owner, String name) {
        ClassLoader loader =
                owner.getClassLoader() == null ? ClassLoader.getSystemClassLoader() : owner.getClassLoader();
        try {
            List<URL> indexes = Collections.list(loader.getResources("native/" + name + ".properties"));
            if (indexes.isEmpty()) {
                return Unindexed.buildsOf(owner, loader, name);
            }
            List<Build> builds = new ArrayList<>();
            for (URL index : indexes) {
                read(index).forEach((target, facts) -> {
                    String file = fileName(name, facts.getOrDefault("system", Machine.currentSystem()));
                    // A user may have taken builds out of the jar.
                    URL location = loader.getResource("native/" + target + "/" + file);
                    if (location != null) {
                        builds.add(new Build(target, file, location, facts));
                    }
                });
            }
            return builds;
        } catch (IOException | IllegalArgumentException e) {
            throw Unpacker.failure("cannot read which builds of the library '" + name + "' there are: " + e, e);
        }
    }

    static String fileName(String name, String system) {
        return system.equals("windows") ? name + ".dll" : "lib" + name + (system.equals("macos") ? ".dylib" : ".so");
    }

    /** The facts on each target. */
    private static Map<String, Map<String, String>> read(URL index) throws IOException {
        Properties entries = new Properties();
        try (InputStream text = Unpacker.open(index)) {
            entries.load(text);
        }
        if (!FORMAT.equals(entries.getProperty("format"))) {
            throw new UnsatisfiedLinkError(index + " has the format " + entries.getProperty("format")
                    + ", and this loader reads " + FORMAT + "; use a loopwright-loader as new as the plugin");
        }
        Map<String, Map<String, String>> targets = new TreeMap<>();
        for (String key : entries.stringPropertyNames()) {
            int dot = key.lastIndexOf('.');
            if (dot > 0) {
                targets.computeIfAbsent(key.substring(0, dot), unused -> new HashMap<>())
                        .put(key.substring(dot + 1), entries.getProperty(key));
            }
        }
        return targets;
    }
}
