package dev.loopwright.analysis.target;

import dev.loopwright.ir.Attributes;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * A processor as a function names it. An unknown part is the empty string.
 *
 * @param cpu the processor whose instructions the function may use
 * @param tuneCpu the processor whose costs count
 * @param features in their order, each after a plus or a minus sign
 * @param attributes all those of the function
 * @param llvmRelease the major version of the LLVM that wrote the file, and so will read the output
 */
public record TargetDescription(
        String triple,
        String cpu,
        String tuneCpu,
        List<String> features,
        Attributes attributes,
        OptionalInt llvmRelease) {
    public String architecture() {
        return triple.split("-", 2)[0];
    }

    /**
     * The features that are on in the end. As in LLVM, switching one on switches on those that it implies, and switching
     * one off switches off those that imply it.
     *
     * @param ofCpu those of the processor
     * @param implied the features that one directly implies
     */
    public Set<String> enabled(List<String> ofCpu, Function<String, List<String>> implied) {
        Set<String> enabled = new TreeSet<>();
        ofCpu.forEach(feature -> enabled.addAll(closure(feature, implied)));
        for (String feature : features) {
            String name = feature.substring(1);
            if (!feature.startsWith("-")) {
                enabled.addAll(closure(name, implied));
            } else if (enabled.contains(name)) {
                enabled.removeIf(other -> closure(other, implied).contains(name));
            }
        }
        return enabled;
    }

    private static Set<String> closure(String feature, Function<String, List<String>> implied) {
        Set<String> all = new HashSet<>(Set.of(feature));
        implied.apply(feature).forEach(other -> all.addAll(closure(other, implied)));
        return all;
    }
}
