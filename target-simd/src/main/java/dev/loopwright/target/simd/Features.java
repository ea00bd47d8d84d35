package dev.loopwright.target.simd;

import dev.loopwright.analysis.target.TargetDescription;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The features that bear on vectors, as LLVM 22 derives them from a processor's name and from each other. */
final class Features {
    private static final Pattern WITH_AVX =
            Pattern.compile("bdver[123]|btver2|core-avx-i|corei7-avx|(ivy|sandy)bridge");
    private static final Pattern WITH_AVX2 = Pattern.compile(
            "x86-64-v3|bdver4|znver[123]|core-avx2|haswell|broadwell|skylake|gracemont|grandridge|kn[lm]"
                    + "|(alder|arrow|lunar|meteor|panther|raptor|wildcat)lake(-s)?|(clearwater|sierra)forest");
    private static final Pattern WITH_AVX512 =
            Pattern.compile("x86-64-v4|znver[45]|skx|skylake-avx512|icelake-(client|server)"
                    + "|(cannon|cascade|cooper|nova|rocket|tiger)lake|(diamond|emerald|granite|sapphire)rapids(-d)?");

    private Features() {}

    static Set<String> ofX86(TargetDescription description) {
        return description.enabled(ofX86Cpu(description.cpu()), Features::impliedOnX86);
    }

    /** A 32-bit processor has only what its features list, or what its name says beyond SSE2. */
    static Set<String> ofI386(TargetDescription description) {
        return description.enabled(
                ofX86Cpu(description.cpu()).stream()
                        .filter(feature -> !feature.equals("sse2"))
                        .toList(),
                Features::impliedOnX86);
    }

    private static List<String> ofX86Cpu(String cpu) {
        if (WITH_AVX512.matcher(cpu).matches()) {
            return List.of("avx512bw", "avx512vl");
        } else if (WITH_AVX2.matcher(cpu).matches()) {
            return List.of("avx2");
        }
        return List.of(WITH_AVX.matcher(cpu).matches() ? "avx" : "sse2");
    }

    private static List<String> impliedOnX86(String feature) {
        return switch (feature) {
            case "sse2" -> List.of("sse");
            case "sse3" -> List.of("sse2");
            case "ssse3", "sse4a" -> List.of("sse3");
            case "sse4.1" -> List.of("ssse3");
            case "sse4.2" -> List.of("sse4.1");
            case "avx" -> List.of("sse4.2");
            case "avx2", "fma", "fma4", "f16c", "xop", "vpclmulqdq" -> List.of("avx");
            case "vaes", "avxifma", "avxneconvert", "avxvnni", "avxvnniint8", "avxvnniint16" -> List.of("avx2");
            case "avx512f" -> List.of("avx2", "fma", "f16c");
            case "avx512bf16", "avx512bitalg", "avx512fp16", "avx512vbmi", "avx512vbmi2" -> List.of("avx512bw");
            case "avx10.1", "avx10.1-512", "avx10.2", "avx10.2-512" -> List.of("avx512bw", "avx512vl");
            default -> feature.startsWith("avx512") ? List.of("avx512f") : List.of();
        };
    }

    /** Every processor of the application profile has NEON, the generic one too. */
    static Set<String> ofAarch64(TargetDescription description) {
        return description.enabled(
                List.of("neon"), feature -> feature.equals("neon") ? List.of("fp-armv8") : List.of());
    }
}
