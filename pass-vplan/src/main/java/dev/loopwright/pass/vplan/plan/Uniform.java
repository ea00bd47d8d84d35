package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.cost.Works;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.PseudoC;
import dev.loopwright.ir.symbolic.Notation;
import java.util.stream.Collectors;

/** A statement, loop or condition that is the same for all lanes, and so stays scalar. The recipe has its bodies. */
public record Uniform(Node node) implements Action {
    @Override
    public Role role() {
        return Role.EFFECT;
    }

    @Override
    public String describe(Notation notation) {
        if (node instanceof Node.Loop loop) {
            return "for " + notation.of(loop.counter()) + " from " + notation.of(loop.lower()) + " to "
                    + notation.of(loop.upper());
        } else if (node instanceof Node.Load load) {
            return "scalar " + notation.of(load.target()) + " = " + PseudoC.print(load.access(), notation);
        }
        String operands = node.operands().stream().map(notation::of).collect(Collectors.joining(", "));
        return node.assigned()
                        .map(target -> "scalar " + notation.of(target) + " from ")
                        .orElse("branch on ")
                + operands;
    }

    @Override
    public double cycles(Recipe recipe, Prices prices) {
        return prices.target()
                .scalarCycles(
                        node instanceof Node.Compute compute
                                ? Works.of(compute.operation(), compute.target().type())
                                : Work.ACCESS);
    }

    @Override
    public void emit(Recipe recipe, Emitter emitter) {
        Node filled = node.withBodies(recipe.bodies().stream()
                .map(body -> emitter.collect(() -> emitter.emit(body)))
                .toList());
        emitter.add(
                filled instanceof Node.Loop loop
                        ? loop.with(LoopHints.ForLlvm.VECTORIZED).with(LoopHints.ForLlvm.KEEP_COMPACT)
                        : filled);
    }
}
