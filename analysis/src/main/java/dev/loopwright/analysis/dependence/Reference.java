package dev.loopwright.analysis.dependence;

import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A load or a store, with its surroundings inside the analysed loop.
 *
 * @param position its rank in textual order
 * @param cell the position of the first access in its scope that always has the same address
 */
record Reference(Node.Memory node, Scope scope, int position, int cell) {
    /** One body, or several under equal conditions. It has identity, since twin loops are equal as records. */
    static final class Scope {
        final Facts facts;
        /** The bodies of the counted loops around this one, down to the first uncounted loop. */
        final List<Scope> iterations;

        final List<Node.Loop> loops;
        final boolean repeated;
        private final Map<Facts, Scope> branches = new HashMap<>();

        Scope(Facts facts) {
            this.facts = facts;
            this.iterations = List.of();
            this.loops = List.of();
            this.repeated = false;
        }

        private Scope(Scope parent, Node node, Facts facts) {
            this.facts = facts;
            repeated = parent.repeated || node instanceof Node.Repeat;
            iterations = new ArrayList<>(parent.iterations);
            loops = new ArrayList<>(parent.loops);
            if (node instanceof Node.Loop loop && !repeated) {
                iterations.add(this);
                loops.add(loop);
            }
        }

        Scope inside(Node node, int body) {
            Facts within = facts.inside(node, body);
            return node instanceof Node.Loop || node instanceof Node.Repeat
                    ? new Scope(this, node, within)
                    : branches.computeIfAbsent(within, unused -> new Scope(this, node, within));
        }

        int commonLoops(Scope other) {
            int common = 0;
            while (common < Math.min(loops.size(), other.loops.size())
                    && iterations.get(common).equals(other.iterations.get(common))) {
                common++;
            }
            return common;
        }
    }

    Access access() {
        return node.access();
    }

    boolean writes() {
        return node instanceof Node.Store;
    }
}
