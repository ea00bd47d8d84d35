package dev.loopwright.target.riscv;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.TargetDescription;
import dev.loopwright.analysis.target.TargetProvider;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.Type;
import dev.loopwright.pass.PassApi;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the vector unit of a riscv64 processor from a function's features. */
final class RiscvProvider implements TargetProvider {
    /** The first with all the intrinsics that vector loops with an explicit length need. */
    private static final int OLDEST_LLVM = 22;

    private static final Pattern VECTOR_LENGTH = Pattern.compile("zvl(\\d{1,5})b");

    @Override
    public String name() {
        return "riscv";
    }

    @Override
    public String version() {
        return PassApi.versionOf(RiscvProvider.class);
    }

    @Override
    public Optional<Target> targetFor(TargetDescription description) {
        if (!description.architecture().equals("riscv64")) {
            return Optional.empty();
        }
        Core core = Core.named(description.tuneCpu());
        Set<Type> elements = elements(description.features());
        if (elements.isEmpty()) {
            return Optional.of(new RiscvTarget(core, Optional.empty(), Optional.empty()));
        }
        int release = description.llvmRelease().orElse(OLDEST_LLVM);
        if (release < OLDEST_LLVM) {
            return Optional.of(new RiscvTarget(core, Optional.empty(), Optional.of(tooOld(release))));
        }
        int bits = Math.max(core.vectorBits(), leastVectorBits(description.features()));
        return Optional.of(new RiscvTarget(core, Optional.of(new RiscvUnit(core, bits, elements)), Optional.empty()));
    }

    private static Reason tooOld(int release) {
        return Message.named("LlvmTooOld")
                .text(
                        "not vectorized: the IR is from LLVM {Release}, which cannot compile our RISC-V vector code; use clang {Needed}")
                .with("Release", release)
                .with("Needed", OLDEST_LLVM);
    }

    private static int leastVectorBits(Set<String> features) {
        return features.stream()
                .map(VECTOR_LENGTH::matcher)
                .filter(Matcher::matches)
                .mapToInt(match -> Integer.parseInt(match.group(1)))
                .max()
                .orElse(0);
    }

    private static Set<Type> elements(Set<String> features) {
        boolean doubles = features.contains("v") || features.contains("zve64d");
        boolean floats = doubles || features.contains("zve64f") || features.contains("zve32f");
        boolean longs = doubles || features.contains("zve64f") || features.contains("zve64x");
        // LLVM counts scalable vectors in units of 64 bits, and cannot compile them for narrower registers.
        if (!longs && !((floats || features.contains("zve32x")) && leastVectorBits(features) >= 64)) {
            return Set.of();
        }
        Set<Type> elements = new HashSet<>(List.of(Type.I1, Type.I8, new Type.Int(16), Type.I32));
        if (longs) {
            elements.addAll(List.of(Type.I64, Type.PTR));
        }
        if (floats) {
            elements.add(Type.FLOAT);
        }
        if (doubles) {
            elements.add(Type.DOUBLE);
        }
        if (floats && features.contains("zvfh")) {
            elements.add(new Type.Floating("half", 16));
        }
        return elements;
    }
}
