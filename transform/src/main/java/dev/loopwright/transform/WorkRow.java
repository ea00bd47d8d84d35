package dev.loopwright.transform;

import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A stretch of memory that each iteration of a loop fills before it reads it, and that is the same in all iterations.
 *
 * @param first its lowest element
 * @param tests that the loops which fill it run
 */
record WorkRow(Access first, Polynomial count, Origin origin, List<Assumption> tests) {
    static List<WorkRow> in(Node.Loop loop, Facts facts) {
        Set<Symbol> seen = new HashSet<>();
        return Trees.all(loop.body(), Node.Memory.class).stream()
                .filter(memory -> seen.add(memory.access().base())
                        && memory instanceof Node.Store
                        && !Trees.mentions(memory, loop.counter()))
                .flatMap(store -> new Filling(loop, store).in(facts).stream())
                .filter(row -> !row.count.is(1))
                .toList();
    }

    boolean holds(Node.Memory memory) {
        return memory.access().base().equals(first.base());
    }

    /** In bytes. */
    private record Span(Polynomial start, Polynomial end) {
        boolean covers(Span other, Facts facts) {
            return facts.provesAtLeast(other.start, start) && facts.provesAtLeast(end, other.end);
        }
    }

    /** Follows, statement by statement, which bytes an iteration is sure to have written. */
    private static final class Filling {
        private final Node.Loop loop;
        private final Node.Memory seed;
        private final int size;
        private final List<Assumption> tests = new ArrayList<>();

        Filling(Node.Loop loop, Node.Memory seed) {
            this.loop = loop;
            this.seed = seed;
            this.size = seed.access().size();
        }

        Optional<WorkRow> in(Facts facts) {
            Access cell = seed.access();
            boolean alike = Integer.bitCount(size) == 1
                    && Trees.all(loop.body(), Node.VectorLoop.class).isEmpty()
                    && Trees.all(loop.body(), Node.Memory.class).stream()
                            .filter(this::isOfRow)
                            .map(Node.Memory::access)
                            .allMatch(access -> access.size() == size
                                    && access.isAffine()
                                    && access.offset()
                                            .minus(cell.offset())
                                            .dividedBy(Polynomial.of(size))
                                            .remainder()
                                            .isZero());
            return (alike ? after(loop.body(), beginning(), facts.inside(loop)) : Optional.<Span>empty())
                    .filter(span -> isSteady(span.start) && isSteady(span.end))
                    .map(span -> new WorkRow(
                            new Access(cell.base(), span.start, cell.type(), size, Math.min(size, cell.align())),
                            span.end.minus(span.start).floorDiv(size),
                            seed.origin(),
                            tests));
        }

        /** No bytes, at the place of the first store. */
        private Span beginning() {
            Polynomial offset = seed.access().offset();
            for (Node node : loop.body()) {
                if (node instanceof Node.Loop inner && offset.mentions(inner.counter())) {
                    offset = offset.substitute(inner.counter(), inner.lower())
                            .plus(Polyhedron.slope(offset, inner.counter()) < 0 ? size : 0);
                }
            }
            return new Span(offset, offset);
        }

        private boolean isOfRow(Node.Memory memory) {
            return memory.access().base().equals(seed.access().base());
        }

        private boolean isSteady(Polynomial value) {
            return Loops.areSteadyIn(List.of(loop), List.of(new Operand.Index(value, Type.I64)));
        }

        /** Empty if the statements may touch other bytes than those, or than the next ones that they write. */
        private Optional<Span> after(List<Node> nodes, Span before, Facts facts) {
            Optional<Span> span = Optional.of(before);
            for (Node node : nodes) {
                if (Trees.all(List.of(node), Node.Memory.class).stream().anyMatch(this::isOfRow)) {
                    span = span.flatMap(written -> after(node, written, facts.assuming(tests)));
                }
            }
            return span;
        }

        private Optional<Span> after(Node node, Span written, Facts facts) {
            if (node instanceof Node.Memory memory) {
                Span cell = new Span(
                        memory.access().offset(), memory.access().offset().plus(size));
                return written.covers(cell, facts)
                        ? Optional.of(written)
                        : node instanceof Node.Store ? joined(written, cell, facts) : Optional.empty();
            }
            return (node instanceof Node.Loop inner ? filledBy(inner, written, facts) : Optional.<Span>empty())
                    .or(() -> Optional.of(written)
                            .filter(same -> IntStream.range(0, node.bodies().size())
                                    .allMatch(body -> after(node.bodies().get(body), same, facts.inside(node, body))
                                            .equals(Optional.of(same)))));
        }

        private static Optional<Span> joined(Span written, Span more, Facts facts) {
            return facts.provesAtLeast(written.end, more.start) && facts.provesAtLeast(more.end, written.start)
                    ? Optional.of(new Span(
                            facts.simplify(written.start.min(more.start)), facts.simplify(written.end.max(more.end))))
                    : Optional.empty();
        }

        /** For a loop that writes one more element in each iteration. */
        private Optional<Span> filledBy(Node.Loop inner, Span written, Facts around) {
            Polynomial counter = Polynomial.of(inner.counter());
            List<Assumption> runs = List.of(Version.atLeast(inner.trips(), 1));
            Facts facts = around.assuming(runs);
            Facts inside = facts.inside(inner);
            for (Node node : isSteady(inner.trips()) ? inner.body() : List.<Node>of()) {
                if (node instanceof Node.Store store
                        && isOfRow(store)
                        && store.access().isConsecutiveIn(inner)) {
                    Function<Polynomial, Span> upTo =
                            end -> sweep(store.access().offset(), inner, end);
                    Optional<Span> all = joined(written, upTo.apply(inner.upper()), facts);
                    Optional<Span> next = joined(written, upTo.apply(counter.plus(1)), inside);
                    if (all.isPresent()
                            && joined(written, upTo.apply(counter), inside)
                                    .flatMap(sofar -> after(inner.body(), sofar, inside))
                                    .flatMap(done -> next.filter(due -> due.covers(done, inside)))
                                    .isPresent()) {
                        tests.addAll(runs);
                        return all;
                    }
                }
            }
            return Optional.empty();
        }

        /** What a store has written when the counter comes to a value. */
        private Span sweep(Polynomial offset, Node.Loop inner, Polynomial reached) {
            Polynomial first = offset.substitute(inner.counter(), inner.lower());
            Polynomial next = offset.substitute(inner.counter(), reached);
            return Polyhedron.slope(offset, inner.counter()) > 0
                    ? new Span(first, next)
                    : new Span(next.plus(size), first.plus(size));
        }
    }
}
