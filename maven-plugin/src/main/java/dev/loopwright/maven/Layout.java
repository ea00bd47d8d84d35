package dev.loopwright.maven;

import java.nio.file.Path;

/** Where the goals find each other's files. */
record Layout(Path base, Path output, Path work) {
    /** The IR of the C sources, in a folder for each target. */
    Path compiled() {
        return work.resolve("ir");
    }

    /** The same, optimized. */
    Path optimizedCompiled() {
        return output.resolve("native");
    }

    /** Those of a target's flags for compiling that its link needs too, one to a line. */
    Path inheritedLinkFlags(String target) {
        return compiled().resolve(target).resolve("link-flags.txt");
    }

    Ledger ledger(String goal) {
        return new Ledger(base, work.resolve("state").resolve(goal));
    }

    /** The name for messages and outputs, which stays the same wherever the project lies. */
    String name(Path file) {
        return (file.startsWith(base) ? base.relativize(file) : file).toString();
    }
}
