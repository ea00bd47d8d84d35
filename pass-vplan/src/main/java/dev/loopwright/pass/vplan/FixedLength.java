package dev.loopwright.pass.vplan;

import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Type;

/** A vector unit as code sees it that uses only vectors of a length which is known when it is compiled. */
record FixedLength(VectorUnit unit) implements VectorUnit {
    @Override
    public int registerBits() {
        return unit.registerBits();
    }

    @Override
    public int registers() {
        return unit.registers();
    }

    @Override
    public int largestGroup() {
        return unit.largestGroup();
    }

    @Override
    public boolean scalable() {
        return false;
    }

    @Override
    public boolean has(Ability ability) {
        return unit.has(ability) && ability != Ability.EXPLICIT_LENGTH && ability != Ability.STRIDED_ACCESS;
    }

    @Override
    public Tuning tuning() {
        return unit.tuning();
    }

    @Override
    public boolean masks(Type element) {
        return unit.masks(element);
    }

    @Override
    public boolean supports(Type element) {
        return unit.supports(element);
    }

    @Override
    public boolean widens(Type element) {
        return unit.widens(element);
    }

    @Override
    public boolean fusesAsScalars(Type element) {
        return unit.fusesAsScalars(element);
    }

    @Override
    public double cycles(Work work, int elementBits, int lanes) {
        return unit.cycles(work, elementBits, lanes);
    }
}
