package dev.loopwright.target.riscv;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.TargetDescription;
import dev.loopwright.analysis.target.TargetProvider;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.Type;
import dev.loopwright.pass.PassApi;
import java.util.Optional;
import java.util.Set;

/** Reads the vector unit of a RISC-V processor from a function's features. */
final class RiscvProvider implements TargetProvider {
    /** The first with all the intrinsics that vector loops with an explicit length need. */
    private static final int OLDEST_LLVM = 22;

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
        if (!description.architecture().matches("riscv(32|64)")) {
            return Optional.empty();
        }
        Core core = Core.named(description.tuneCpu());
        Extensions extensions = new Extensions(description);
        Set<Type> elements = extensions.elements();
        if (elements.isEmpty()) {
            return Optional.of(new RiscvTarget(core, Optional.empty(), Optional.empty()));
        }
        int release = description.llvmRelease().orElse(OLDEST_LLVM);
        if (release < OLDEST_LLVM) {
            return Optional.of(new RiscvTarget(core, Optional.empty(), Optional.of(tooOld(release))));
        }
        int bits = Math.max(core.vectorBits(), extensions.leastVectorBits());
        return Optional.of(new RiscvTarget(
                core,
                Optional.of(new RiscvUnit(
                        core,
                        bits,
                        elements,
                        extensions.widened(),
                        extensions.has("zfh"),
                        description.architecture().equals("riscv64"))),
                Optional.empty()));
    }

    private static Reason tooOld(int release) {
        return Message.named("LlvmTooOld")
                .text("not vectorized: the IR is from LLVM {Release}, and our RISC-V vector code needs LLVM {Needed}")
                .with("Release", release)
                .with("Needed", OLDEST_LLVM);
    }
}
