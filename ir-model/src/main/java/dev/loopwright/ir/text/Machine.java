package dev.loopwright.ir.text;

import dev.loopwright.ir.Attributes;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What {@code opt}'s flags {@code -mtriple}, {@code -mcpu} and {@code -mattr} write into a file. An empty part changes nothing.
 *
 * @param cpu for the functions that name none
 * @param features added after each function's own
 */
public record Machine(String triple, String cpu, List<String> features) {
    public static final Machine AS_WRITTEN = new Machine("", "", List.of());

    /** Each part goes between quotes as it is. */
    public static boolean isName(String part) {
        return part.matches("[\\w.+-]*");
    }

    Map<String, String> changesTo(Attributes function) {
        Map<String, String> changes = new TreeMap<>();
        if (!cpu.isEmpty() && !function.has("target-cpu")) {
            changes.put("target-cpu", cpu);
        }
        if (!features.isEmpty()) {
            changes.put(
                    "target-features",
                    Stream.concat(
                                    function.get("target-features").stream().filter(own -> !own.isEmpty()),
                                    features.stream()
                                            .map(feature -> feature.matches("[-+].*") ? feature : "+" + feature))
                            .collect(Collectors.joining(",")));
        }
        return changes;
    }

    /** The flags that ask for it, each after a space. */
    public String flags() {
        return (triple.isEmpty() ? "" : " -mtriple=" + triple)
                + (cpu.isEmpty() ? "" : " -mcpu=" + cpu)
                + (features.isEmpty() ? "" : " -mattr=" + String.join(",", features));
    }
}
