package dev.loopwright.loader;

import java.net.URL;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A library as it was built for one target. What the jar does not state of it counts as fitting. */
final class Build {
    private final String target;
    private final String file;
    private final URL location;
    private final Map<String, String> facts;

    /** @param facts by the keys of the index: system, arch, libc, glibc, cpu and features */
    Build(String target, String file, URL location, Map<String, String> facts) {
        this.target = target;
        this.file = file;
        this.location = location;
        this.facts = facts;
    }

    String target() {
        return target;
    }

    String file() {
        return file;
    }

    URL location() {
        return location;
    }

    String fact(String key) {
        return facts.getOrDefault(key, "");
    }

    List<String> features() {
        return Arrays.asList(fact("features").split(",", -1));
    }

    /** Why it cannot run there; empty if it can. */
    Optional<String> misfit(Machine machine) {
        if (differs("system", machine.system) || differs("arch", machine.arch)) {
            return Optional.of("is for " + (fact("system") + " " + fact("arch")).trim());
        }
        if (differs("libc", machine.libc.name())) {
            return Optional.of("needs the C library " + fact("libc"));
        }
        if (!fact("glibc").isEmpty() && !machine.libc.offers(fact("glibc"))) {
            return Optional.of("needs glibc " + fact("glibc") + " or later");
        }
        String missing = features().stream().filter(machine::lacks).collect(Collectors.joining(" "));
        return missing.isEmpty() ? Optional.empty() : Optional.of("is for " + fact("cpu") + ", and needs " + missing);
    }

    private boolean differs(String key, String actual) {
        return !fact(key).isEmpty() && !actual.isEmpty() && !fact(key).equals(actual);
    }
}
