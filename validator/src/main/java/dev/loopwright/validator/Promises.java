package dev.loopwright.validator;

import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Watches the old tree, and rejects an input that breaks what its author promised. Remembers where the tree went. */
final class Promises implements Watcher {
    /** A load this near to what the old tree touched is taken to be inside the same object. */
    private static final int NEAR = 64;

    /** The distinct statements that touched a byte. */
    private record Visit(Node.Memory node, @Nullable Visit earlier) {}

    private record Range(long first, long last) {}

    private static final class ParallelLoop {
        final Map<Long, Integer> firstTouched = new HashMap<>();
        final Set<Long> written = new HashSet<>();
        int iteration;
    }

    private final BiPredicate<Node.Memory, Node.Memory> mayOverlap;
    private final boolean mayMeet;
    private final Map<Long, Visit> visits = new HashMap<>();
    private final Map<Long, Range> regions = new HashMap<>();
    private final Deque<ParallelLoop> parallel = new ArrayDeque<>();

    /** @param mayMeet false if accesses through different bases are sure to stay apart, which spares the search */
    Promises(BiPredicate<Node.Memory, Node.Memory> mayOverlap, boolean mayMeet) {
        this.mayOverlap = mayOverlap;
        this.mayMeet = mayMeet;
    }

    @Override
    public void access(Node.Memory node, long address) {
        Range known = regions.get(address >> Input.REGION_BITS);
        if (known == null || address < known.first || address > known.last) {
            regions.put(
                    address >> Input.REGION_BITS,
                    known == null
                            ? new Range(address, address)
                            : new Range(Math.min(address, known.first), Math.max(address, known.last)));
        }
        for (long each = address; each < address + node.access().size(); each++) {
            if (mayMeet) {
                requireAllowedOverlap(node, each);
            }
            if (!parallel.isEmpty()) {
                requireIndependence(node, each);
            }
        }
    }

    private void requireAllowedOverlap(Node.Memory node, long address) {
        Visit latest = visits.get(address);
        for (Visit visit = latest; visit != null; visit = visit.earlier) {
            Node.Memory other = visit.node;
            if (Trees.same(other, node)) {
                return;
            } else if ((node instanceof Node.Store || other instanceof Node.Store)
                    && !node.access().base().equals(other.access().base())
                    && !mayOverlap.test(other, node)) {
                throw Stop.skip("accesses overlap that may not");
            }
        }
        visits.put(address, new Visit(node, latest));
    }

    private void requireIndependence(Node.Memory node, long address) {
        for (ParallelLoop loop : parallel) {
            if (node instanceof Node.Store) {
                loop.written.add(address);
            }
            Integer first = loop.firstTouched.putIfAbsent(address, loop.iteration);
            if (first != null && first != loop.iteration && loop.written.contains(address)) {
                throw Stop.skip("a loop that is marked parallel carries a dependence");
            }
        }
    }

    @Override
    public void enterParallel(boolean first) {
        if (first) {
            parallel.push(new ParallelLoop());
        }
        parallel.element().iteration++;
    }

    @Override
    public void leaveParallel() {
        parallel.pop();
    }

    /** A watcher for the new tree, which may load only near what the old one touched. */
    Watcher fence(Input input) {
        return (node, address) -> {
            Range range = regions.get(address >> Input.REGION_BITS);
            if (node instanceof Node.Load
                    && (range == null || address < range.first - NEAR || address > range.last + NEAR)) {
                throw Stop.fault("the new tree loads "
                        + input.cell(address, node.access().size()) + " at " + node.location()
                        + ", far from all that the old one touches");
            }
        };
    }
}
