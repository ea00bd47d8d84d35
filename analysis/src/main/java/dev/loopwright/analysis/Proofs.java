package dev.loopwright.analysis;

import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What rewrites know of their own results, and no analysis could find out again. Each entry speaks of where values flow, so it stays true
 * under every later step that keeps the dependences.
 */
public final class Proofs {
    private final Set<List<Symbol>> fresh = new HashSet<>();
    private final Set<List<Symbol>> pipelines = new HashSet<>();
    private final IdentityHashMap<Node.VectorLoop, Resizer> resizers = new IdentityHashMap<>();

    /** Makes the same vector code for a part of its loop. */
    public interface Resizer {
        Node.VectorLoop over(Polynomial lower, Polynomial upper);
    }

    /** No iteration of the loop reads what another has left in the buffer. */
    public void addFresh(Symbol.Buffer buffer, Symbol.Counter counter) {
        fresh.add(List.of(buffer, counter));
    }

    public boolean isFresh(Symbol.Buffer buffer, Symbol.Counter counter) {
        return fresh.contains(List.of(buffer, counter));
    }

    /** No dependence, but through fresh buffers, leads to a lower value of either counter. */
    public void addPipeline(Symbol.Counter outer, Symbol.Counter inner) {
        pipelines.add(List.of(outer, inner));
    }

    public boolean isPipeline(Symbol.Counter outer, Symbol.Counter inner) {
        return pipelines.contains(List.of(outer, inner));
    }

    /** Returns the loop. A copy of it with other symbols has no resizer. */
    public Node.VectorLoop addResizer(Node.VectorLoop loop, Resizer resizer) {
        resizers.put(loop, resizer);
        return loop;
    }

    public Optional<Resizer> resizerOf(Node.VectorLoop loop) {
        return Optional.ofNullable(resizers.get(loop));
    }
}
