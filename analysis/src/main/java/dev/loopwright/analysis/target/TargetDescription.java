package dev.loopwright.analysis.target;

import java.util.Set;

/**
 * A processor as a function's attributes name it. An unknown part is the empty string.
 *
 * @param features the enabled features, without their plus signs
 */
public record TargetDescription(String triple, String cpu, String tuneCpu, Set<String> features) {
    public String architecture() {
        return triple.split("-", 2)[0];
    }
}
