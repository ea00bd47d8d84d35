package dev.loopwright.target.simd;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.TargetDescription;
import dev.loopwright.analysis.target.TargetProvider;
import dev.loopwright.ir.Attributes;
import dev.loopwright.pass.PassApi;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads the vector unit of an x86 or ARM processor from a function's features. */
final class SimdProvider implements TargetProvider {
    private static final Target.Caches DESKTOP = new Target.Caches(64, 32 << 10, 512 << 10);
    private static final Target.Caches SERVER = new Target.Caches(64, 32 << 10, 1024 << 10);
    private static final String PREFERRED_WIDTH = "prefer-vector-width";
    private static final int NARROWEST_REGISTER = 128;
    private static final int I386_REGISTERS = 8;

    /** The release of LLVM that first compresses a vector by one instruction. */
    private static final int FIRST_TO_COMPRESS = 20;

    private static final int NO_MASKS = Integer.MAX_VALUE;
    private static final Map<String, SimdUnit.Extra> EXTRAS =
            Map.of("f16c", SimdUnit.Extra.HALVES, "avx2", SimdUnit.Extra.AVX2, "avx512vl", SimdUnit.Extra.COMPRESS);

    @Override
    public String name() {
        return "simd";
    }

    @Override
    public String version() {
        return PassApi.versionOf(SimdProvider.class);
    }

    @Override
    public Optional<Target> targetFor(TargetDescription description) {
        return switch (description.architecture()) {
            case "x86_64", "x86_64h", "amd64" ->
                Optional.of(x86(description, Features.ofX86(description), "x86-64", 16));
            case "i386", "i486", "i586", "i686" -> Optional.of(i386(description));
            case "aarch64", "arm64", "arm64e" -> Optional.of(aarch64(description));
            case "" ->
                Optional.of(of("a generic core", DESKTOP, new SimdUnit(128, 16, NO_MASKS, Set.of()), description));
            default ->
                description.architecture().matches("(arm|thumb)(v[78][a-z]*)?")
                        ? Optional.of(arm(description))
                        : Optional.empty();
        };
    }

    private static Target x86(TargetDescription description, Set<String> features, String family, int registers) {
        Set<SimdUnit.Extra> extras = EXTRAS.keySet().stream()
                .filter(features::contains)
                .map(EXTRAS::get)
                .filter(extra -> extra != SimdUnit.Extra.COMPRESS
                        || description.llvmRelease().orElse(0) >= FIRST_TO_COMPRESS)
                .collect(Collectors.toSet());
        if (features.contains("avx512vl")) {
            return of(
                    family + " with AVX-512",
                    SERVER,
                    new SimdUnit(
                            512,
                            registers == I386_REGISTERS ? registers : 2 * registers,
                            features.contains("avx512bw") ? 8 : 32,
                            extras),
                    description);
        } else if (features.contains("avx")) {
            return of(
                    family + (features.contains("avx2") ? " with AVX2" : " with AVX"),
                    DESKTOP,
                    new SimdUnit(256, registers, 32, extras),
                    description);
        }
        return features.contains("sse2")
                ? of(family + " with SSE2", DESKTOP, new SimdUnit(128, registers, NO_MASKS, Set.of()), description)
                : SimdTarget.scalar(family + " without SSE2", DESKTOP);
    }

    private static Target i386(TargetDescription description) {
        Set<String> features = Features.ofI386(description);
        return features.contains("sse2")
                ? x86(description, features, "i386", I386_REGISTERS)
                : new SimdTarget("i386 without SSE2", DESKTOP, Optional.empty(), Optional.empty(), true);
    }

    /** Its NEON flushes subnormal numbers to zero, which scalar code does not. */
    private static Target arm(TargetDescription description) {
        return description.enabled(List.of(), feature -> List.of()).contains("neon")
                ? of("ARM with NEON", DESKTOP, new SimdUnit(128, 16, NO_MASKS, 4, false, Set.of()), description)
                : SimdTarget.scalar("ARM without NEON", DESKTOP);
    }

    private static Target aarch64(TargetDescription description) {
        return Features.ofAarch64(description).contains("neon")
                ? of(
                        "AArch64 with NEON",
                        DESKTOP,
                        new SimdUnit(128, 32, NO_MASKS, Set.of(SimdUnit.Extra.HALVES)),
                        description)
                : SimdTarget.scalar("AArch64 without NEON", DESKTOP);
    }

    /** With no wider registers than the function prefers. */
    private static Target of(String name, Target.Caches caches, SimdUnit unit, TargetDescription description) {
        Attributes attributes = description.attributes();
        int preferred = Integer.highestOneBit(attributes.number(PREFERRED_WIDTH).orElse(unit.registerBits()));
        if (preferred < NARROWEST_REGISTER) {
            return new SimdTarget(
                    name, caches, Optional.empty(), Optional.of(Target.vectorsForbiddenBy(PREFERRED_WIDTH)));
        } else if (preferred >= unit.registerBits()) {
            return new SimdTarget(name, caches, Optional.of(unit), Optional.empty());
        }
        // The backend spreads a long vector over 256-bit registers on request, but otherwise takes the widest that it
        // has.
        boolean spreads =
                preferred == 256 && attributes.number("min-legal-vector-width").orElse(Integer.MAX_VALUE) <= preferred;
        SimdUnit narrow = new SimdUnit(
                preferred,
                unit.registers(),
                unit.narrowestMasked(),
                spreads ? unit.largestGroup() : 1,
                unit.floats(),
                unit.extras());
        return new SimdTarget(name, caches, Optional.of(narrow), Optional.empty());
    }
}
