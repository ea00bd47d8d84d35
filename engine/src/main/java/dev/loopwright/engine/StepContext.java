package dev.loopwright.engine;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.pass.PassContext;
import dev.loopwright.transform.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** What one pass sees while it works on one nest. */
final class StepContext implements PassContext {
    private final Observer.Step step;
    private final Analyses analyses;
    private final Controls controls;
    private final List<Finding> findings = new ArrayList<>();

    StepContext(Observer.Step step, Analyses analyses, Controls controls) {
        this.step = step;
        this.analyses = analyses;
        this.controls = controls;
    }

    List<Finding> findings() {
        return findings;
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
        add(Finding.Kind.APPLIED, location, reason);
    }

    @Override
    public void missed(SourceLocation location, Reason reason) {
        add(Finding.Kind.MISSED, location, reason);
    }

    @Override
    public void failed(SourceLocation location, Reason reason) {
        add(Finding.Kind.FAILED, location, reason);
    }

    @Override
    public void note(SourceLocation location, Reason reason) {
        add(Finding.Kind.NOTE, location, reason);
    }

    @Override
    public void trace(String title, Supplier<String> text) {
        controls.observer().traced(step, title, text);
    }

    private void add(Finding.Kind kind, SourceLocation location, Reason reason) {
        findings.add(new Finding(kind, location, reason, Set.of()));
    }
}
