package dev.loopwright.target.riscv;

import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Type;
import java.util.Optional;
import java.util.Set;

/**
 * The vector registers of a core, of which an instruction takes a group of up to eight.
 *
 * @param widened the elements that are computed with as floats
 */
record RiscvUnit(
        Core core, int registerBits, Set<Type> elements, Set<Type> widened, boolean scalarHalves, boolean wideScalars)
        implements VectorUnit {
    @Override
    public int registers() {
        return 32;
    }

    @Override
    public boolean scalable() {
        return true;
    }

    @Override
    public boolean masks(Type element) {
        return supports(element);
    }

    @Override
    public boolean supports(Type element) {
        return elements.contains(element) || widened.contains(element);
    }

    /** Without scalar instructions for halves, LLVM rounds their product before it adds. */
    @Override
    public boolean fusesAsScalars(Type element) {
        return scalarHalves || element.bits() > Short.SIZE;
    }

    @Override
    public boolean has(Ability ability) {
        return ability != Ability.LANE_PRODUCT;
    }

    @Override
    public Tuning tuning() {
        return new Tuning(core.floatingLatency(), 1, 32, 128, Long.MAX_VALUE, false);
    }

    @Override
    public int largestGroup() {
        return 8;
    }

    @Override
    public double cycles(Work work, int elementBits, int lanes) {
        return core.cycles(work, Math.max(0.5, (double) elementBits * lanes / registerBits), lanes);
    }

    @Override
    public Optional<String> slideIntrinsic(boolean up) {
        // The intrinsic takes its distance and length as scalars of 64 bits.
        return Optional.of(up ? "riscv.vslideup" : "riscv.vslidedown").filter(unused -> wideScalars);
    }

    @Override
    public Optional<String> intrinsic(Shortcut shortcut) {
        return Optional.ofNullable(
                        switch (shortcut) {
                            case COUNT -> "riscv.vcpop";
                            case RANK -> "riscv.viota";
                            case COMPRESS -> "riscv.vcompress";
                            case PICK_WORDS -> null;
                        })
                .filter(unused -> wideScalars);
    }

    @Override
    public boolean widens(Type element) {
        return widened.contains(element);
    }
}
