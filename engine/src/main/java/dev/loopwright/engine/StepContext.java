package dev.loopwright.engine;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.pass.PassContext;
import dev.loopwright.pass.Remark;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** What one pass sees while it works on one nest. */
final class StepContext implements PassContext {
    private final Observer.Step step;
    private final Analyses analyses;
    private final Controls controls;
    private final List<Remark> remarks = new ArrayList<>();

    StepContext(Observer.Step step, Analyses analyses, Controls controls) {
        this.step = step;
        this.analyses = analyses;
        this.controls = controls;
    }

    List<Remark> remarks() {
        return remarks;
    }

    @Override
    public Target target() {
        return analyses.target();
    }

    @Override
    public Analyses analyses() {
        return analyses;
    }

    @Override
    public boolean ignoreCost() {
        return controls.ignoreCost();
    }

    @Override
    public void applied(SourceLocation location, Reason reason) {
        add(Remark.Kind.APPLIED, location, reason);
    }

    @Override
    public void missed(SourceLocation location, Reason reason) {
        add(Remark.Kind.MISSED, location, reason);
    }

    @Override
    public void failed(SourceLocation location, Reason reason) {
        add(Remark.Kind.FAILED, location, reason);
    }

    @Override
    public void note(SourceLocation location, Reason reason) {
        add(Remark.Kind.NOTE, location, reason);
    }

    @Override
    public void trace(String title, Supplier<String> text) {
        controls.observer().traced(step, title, text);
    }

    private void add(Remark.Kind kind, SourceLocation location, Reason reason) {
        remarks.add(Remark.of(kind, step.pass(), step.function(), location, reason));
    }
}
