package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Type;

/**
 * What the target charges at one vector factor.
 *
 * @param unit the target's, or a view of it
 * @param factor the lanes of a fixed vector, or of a scalable one for each 64 bits of a register
 */
public record Prices(Target target, VectorUnit unit, int factor) {
    /** LLVM's unit for the size of a scalable register. */
    public static final int SCALABLE_UNIT_BITS = 64;

    public Prices(Target target, int factor) {
        this(target, target.vectors().orElseThrow(), factor);
    }

    /** The lanes on the expected core. */
    public int lanes() {
        return unit().scalable() ? factor * unit().registerBits() / SCALABLE_UNIT_BITS : factor;
    }

    public double of(Work work, int bits) {
        return unit().cycles(work, bits, lanes());
    }

    public int registers(Type element) {
        return Math.max(1, element.bits() * lanes() / unit().registerBits());
    }

    /** Whether live lanes are mirrored faster by reversing each register and sliding than by one gather. */
    public boolean mirrorsBySliding(int bits) {
        return unit().slideIntrinsic(false).isPresent()
                && of(Work.REVERSE, bits) + of(Work.SLIDE, bits) < gatherToMirror(bits);
    }

    /** The cycles of a reverse of the live lanes. */
    public double mirror(int bits) {
        if (!unit().has(VectorUnit.Ability.EXPLICIT_LENGTH)) {
            return of(Work.REVERSE, bits);
        }
        return mirrorsBySliding(bits) ? of(Work.REVERSE, bits) + of(Work.SLIDE, bits) : gatherToMirror(bits);
    }

    private double gatherToMirror(int bits) {
        return of(Work.PERMUTE, bits) + 2 * of(Work.SIMPLE, Math.max(bits, Short.SIZE));
    }
}
