package dev.loopwright.target.simd;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.TargetDescription;
import dev.loopwright.analysis.target.TargetProvider;
import dev.loopwright.pass.PassApi;
import java.util.Optional;
import java.util.Set;

/** Reads the vector unit of an x86-64 or AArch64 processor from a function's features. */
final class SimdProvider implements TargetProvider {
    private static final Target.Caches DESKTOP = new Target.Caches(64, 32 << 10, 512 << 10);
    private static final Target.Caches SERVER = new Target.Caches(64, 32 << 10, 1024 << 10);
    private static final int NO_MASKS = Integer.MAX_VALUE;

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
            case "x86_64", "x86_64h", "amd64" -> Optional.of(x86(description.features()));
            case "aarch64", "arm64", "arm64e" -> Optional.of(aarch64(description.features()));
            case "" -> Optional.of(of("a generic core", DESKTOP, new SimdUnit(128, 16, NO_MASKS)));
            default -> Optional.empty();
        };
    }

    private static Target x86(Set<String> features) {
        if (features.contains("avx512f") && features.contains("avx512vl")) {
            return of("x86-64 with AVX-512", SERVER, new SimdUnit(512, 32, features.contains("avx512bw") ? 8 : 32));
        }
        if (features.contains("avx")) {
            return of(
                    features.contains("avx2") ? "x86-64 with AVX2" : "x86-64 with AVX",
                    DESKTOP,
                    new SimdUnit(256, 16, 32));
        }
        return features.isEmpty() || features.contains("sse2")
                ? of("x86-64 with SSE2", DESKTOP, new SimdUnit(128, 16, NO_MASKS))
                : new SimdTarget("x86-64 without SSE2", DESKTOP, Optional.empty());
    }

    private static Target aarch64(Set<String> features) {
        return features.isEmpty() || features.contains("neon")
                ? of("AArch64 with NEON", DESKTOP, new SimdUnit(128, 32, NO_MASKS))
                : new SimdTarget("AArch64 without NEON", DESKTOP, Optional.empty());
    }

    private static Target of(String name, Target.Caches caches, SimdUnit unit) {
        return new SimdTarget(name, caches, Optional.of(unit));
    }
}
