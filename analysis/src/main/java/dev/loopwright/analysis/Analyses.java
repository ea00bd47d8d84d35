package dev.loopwright.analysis;

import dev.loopwright.analysis.dependence.Aliasing;
import dev.loopwright.analysis.dependence.DependenceTest;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;

/** The analyses of one function, as passes see them. Not for several threads at once. */
public final class Analyses {
    private final Target target;
    private final Aliasing aliasing;

    public Analyses(Function function, Target target) {
        this.target = target;
        this.aliasing = new Aliasing(function);
    }

    public Target target() {
        return target;
    }

    /** The dependences within one execution of the loop that stands at the place. The loop may be one that a pass made. */
    public Verdict<Dependences> dependences(Node.Loop loop, Place place) {
        return DependenceTest.run(aliasing, place, loop);
    }

    /** Modelled cycles for one run of the nest, at a nominal size. Only comparisons between them mean anything. */
    public double estimatedCycles(Nest nest) {
        return Trees.all(nest.body()).size();
    }

    /** Prepares a nest that passes changed for lowering. */
    public Nest finish(Nest original, Nest changed) {
        return changed;
    }
}
