package dev.loopwright.engine;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.Attributes;
import java.util.List;
import java.util.Optional;

/** A target, less what a function's attributes forbid on any processor. */
record RestrictedTarget(
        Target target, Optional<String> vectorBan, @Override boolean mayReadUnusedBytes) implements Target {
    /** Vector registers are not saved, not there, or not wanted. In streaming mode, AArch64 has no NEON. */
    private static final List<String> BANS = List.of(
            "noimplicitfloat",
            "use-soft-float",
            "interrupt",
            "no_caller_saved_registers",
            "aarch64_pstate_sm_enabled",
            "aarch64_pstate_sm_body",
            "aarch64_pstate_sm_compatible");

    static Target of(Target target, Attributes attributes) {
        Optional<String> ban = BANS.stream()
                .filter(name -> attributes
                        .get(name)
                        .filter(value -> !value.equals("false"))
                        .isPresent())
                .findFirst();
        boolean sanitized = attributes.values().keySet().stream().anyMatch(name -> name.startsWith("sanitize_"))
                || attributes
                        .get("target-features")
                        .filter(features -> features.contains("+mte"))
                        .isPresent();
        return ban.isPresent() || sanitized ? new RestrictedTarget(target, ban, !sanitized) : target;
    }

    @Override
    public String name() {
        return target.name();
    }

    @Override
    public Caches caches() {
        return target.caches();
    }

    @Override
    public double scalarCycles(Work work) {
        return target.scalarCycles(work);
    }

    @Override
    public int floatingLatency() {
        return target.floatingLatency();
    }

    @Override
    public Optional<VectorUnit> vectors() {
        return target.vectors().filter(unit -> vectorBan.isEmpty());
    }

    @Override
    public Optional<Reason> vectorsWithheld() {
        return vectorBan.map(Target::vectorsForbiddenBy).or(target::vectorsWithheld);
    }

    @Override
    public double reorderWindow() {
        return target.reorderWindow();
    }

    @Override
    public boolean hasExcessPrecision() {
        return target.hasExcessPrecision();
    }
}
