package dev.loopwright.analysis.target;

import java.util.OptionalInt;
import java.util.Set;

/**
 * A processor as a function's attributes name it. An unknown part is the empty string.
 *
 * @param features the enabled features, without their plus signs
 * @param llvmRelease the major version of the LLVM that wrote the file, and so will read the output
 */
public record TargetDescription(
        String triple, String cpu, String tuneCpu, Set<String> features, OptionalInt llvmRelease) {
    public String architecture() {
        return triple.split("-", 2)[0];
    }
}
