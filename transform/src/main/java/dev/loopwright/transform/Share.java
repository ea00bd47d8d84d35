package dev.loopwright.transform;

import dev.loopwright.analysis.Proofs;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.dependence.SideEffect;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.flow.Reduction;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Marks a loop for several threads. Scratch memory around it moves inside, so that each has its own, and a vector loop gets strips to share.
 *
 * <pre>
 * scratch (b) for (i) S   =>   version (apart) { for (i) &#47;* threads *&#47; scratch (b) S } else { scratch (b) for (i) S }
 * </pre>
 *
 * No other step may follow.
 */
public final class Share {
    private static final Map<Reduction.Kind, String> COMBINING = Map.of(
            Reduction.Kind.ADD,
            "add",
            Reduction.Kind.AND,
            "and",
            Reduction.Kind.OR,
            "or",
            Reduction.Kind.XOR,
            "xor",
            Reduction.Kind.SMAX,
            "max",
            Reduction.Kind.SMIN,
            "min",
            Reduction.Kind.UMAX,
            "umax",
            Reduction.Kind.UMIN,
            "umin");

    private final Schedule schedule;
    private final Proofs proofs;

    /** From the outermost. */
    private final List<Node.Scratch> scratch;

    private final Node node;
    private final Node.Loop loop;

    private Share(Schedule schedule, List<Node.Scratch> scratch, Node node) {
        this.schedule = schedule;
        this.proofs = schedule.analyses().proofs();
        this.scratch = scratch;
        this.node = node;
        Node.Loop written = node instanceof Node.VectorLoop vector ? vector.effects() : (Node.Loop) node;
        // What an author promises for lanes does not count for threads.
        this.loop = written.withBody(written.body());
    }

    /** Empty unless the only statement is a loop, with nothing around it but scratch memory that each iteration fills anew. */
    public static Optional<Share> of(Schedule schedule) {
        List<Node.Scratch> scratch = new ArrayList<>();
        Node node = schedule.body().get(0);
        while (node instanceof Node.Scratch own && own.body().size() == 1) {
            scratch.add(own);
            node = own.body().get(0);
        }
        return Optional.of(node)
                .filter(each -> each instanceof Node.Loop
                        || (each instanceof Node.VectorLoop vector
                                && schedule.analyses()
                                        .proofs()
                                        .resizerOf(vector)
                                        .isPresent()))
                .map(each -> new Share(schedule, scratch, each))
                .filter(share -> scratch.stream().allMatch(own -> share.isFreshIn(own, share.loop)));
    }

    /** With each scratch memory only around the statement that uses it, where that is one of several. */
    public static Schedule withNarrowScratch(Schedule schedule) {
        List<Node> nodes = Trees.rewrite(schedule.body(), node -> {
            if (!(node instanceof Node.Scratch own) || own.body().size() == 1) {
                return List.of(node);
            }
            Predicate<Node> uses = each -> Trees.symbolsIn(List.of(each)).contains(own.buffer());
            return own.body().stream().filter(uses).count() != 1
                    ? List.of(node)
                    : own.body().stream()
                            .map(each -> uses.test(each) ? own.withBodies(List.of(List.of(each))) : each)
                            .toList();
        });
        return schedule.merged(nodes, History.NONE, Knowledge.NONE);
    }

    private boolean isFreshIn(Node.Scratch own, Node.Loop around) {
        return proofs.isFresh(own.buffer(), around.counter());
    }

    /** For a vector loop, its effects. */
    public Node.Loop loop() {
        return loop;
    }

    /** Whether the iterations are not independent, but can follow each other through the steps of the loop inside. */
    public boolean isPipeline() {
        return node instanceof Node.Loop
                && loop.body().size() == 1
                && loop.body().get(0) instanceof Node.Loop steps
                && proofs.isPipeline(loop.counter(), steps.counter())
                && !steps.boundsMention(loop.counter())
                && scratch.stream().allMatch(own -> isFreshIn(own, steps))
                && Trees.all(loop.body(), Node.Store.class).stream()
                        .allMatch(store -> !(store.access().base() instanceof Symbol.Buffer) || isOwn(store))
                && schedule.place().keepsScalarsInside(loop)
                && schedule.place().inside(loop, 0).keepsScalarsInside(steps);
    }

    /**
     * What it cannot prove becomes a test of its own, so an input that fails keeps the gains of earlier passes.
     *
     * @param strip the iterations of a vector loop that stay together
     */
    public Verdict<Schedule> apply(int strip) {
        Optional<Node> bound = Trees.all(loop.body()).stream()
                .filter(each -> schedule.analyses().dependsOnItsThread(each)
                        || (each instanceof Node.Opaque call && call.effect() != Node.Opaque.Effect.SAME_ERRNO))
                .findFirst();
        if (bound.isPresent()) {
            return Verdict.refuse(
                    bound.get() instanceof Node.Opaque call
                            ? new SideEffect(call)
                            : Refusals.about(
                                    bound.get(),
                                    Message.named("ThreadLocal")
                                            .text("{Statement} may mean something else on another thread")));
        } else if (isPipeline()) {
            Node.Loop steps = (Node.Loop) loop.body().get(0);
            return Verdict.of(done(loop.withBody(List.of(steps.withBody(inScratch(steps.body()))))
                    .with(LoopHints.Threads.PIPELINED)));
        }
        return totals().then(totals -> schedule.analyses()
                .orderings(loop, schedule.place())
                .then(found -> Refusals.unlessAny(
                                schedule,
                                found,
                                each -> each.isOutermost() && !isOwn(each.source()),
                                "{Sink} may depend on {Source} in another iteration")
                        .then(free -> Version.onlyIf(done(shared(strip, totals)), untested(found)))));
    }

    private boolean isOwn(Node.Memory access) {
        return Stream.concat(scratch.stream(), Trees.all(loop.body(), Node.Scratch.class).stream())
                .anyMatch(own -> own.buffer().equals(access.access().base()));
    }

    private List<Assumption> untested(Dependences found) {
        List<Assumption> known = Assumption.merge(
                schedule.place().nest().assumptions(), schedule.history().assumptions());
        return found.assumed().stream()
                .filter(pair -> !isOwn(pair.first()))
                .flatMap(pair -> pair.assumptions().stream())
                .filter(test -> !known.contains(test))
                .distinct()
                .toList();
    }

    private Verdict<List<Reduction>> totals() {
        Set<Scalar> liveAfter = schedule.place().liveAfter();
        Set<Scalar> carried = Liveness.carriedBy(loop);
        List<Reduction> totals = new ArrayList<>();
        for (Scalar scalar : Trees.assigned(loop.body())) {
            if (carried.contains(scalar) || liveAfter.contains(scalar)) {
                Optional<Reduction> total =
                        Reduction.of(loop, scalar, liveAfter).filter(unused -> carried.contains(scalar));
                if (total.filter(each -> each.kind().isFloating()).isPresent()) {
                    return Verdict.refuse(
                            Message.named("OrderedSum").text("a floating-point sum stays on one thread, in its order"));
                } else if (total.filter(each -> COMBINING.containsKey(each.kind()))
                                .isEmpty()
                        || !Set.of(8, 16, 32, 64).contains(scalar.type().bits())
                        || !(scalar.type() instanceof Type.Int)) {
                    return Verdict.refuse(Refusals.SCALAR_ESCAPES);
                }
                totals.add(total.get());
            }
        }
        return Verdict.of(totals);
    }

    private Node.Loop shared(int strip, List<Reduction> totals) {
        Node.Loop parts = node instanceof Node.VectorLoop vector
                ? Node.Loop.of("strip", Polynomial.ZERO, loop.trips().ceilDiv(strip), loop, number -> {
                    Polynomial first = loop.lower().plus(number.times(strip));
                    return List.of(proofs.resizerOf(vector)
                            .orElseThrow()
                            .over(first, first.plus(strip).min(loop.upper())));
                })
                : loop;
        parts = parts.withBody(inScratch(parts.body())).with(LoopHints.Threads.SHARED);
        for (Reduction total : totals) {
            parts = parts.withBody(Trees.rewrite(
                            total.relax(parts.body()),
                            each -> List.of(
                                    each instanceof Node.VectorLoop vector
                                            ? new Node.VectorLoop(
                                                    vector.effects(), total.relax(vector.code()), vector.mostLanes())
                                            : each)))
                    .with(new LoopHints.Total(
                            total.accumulator(),
                            Objects.requireNonNull(COMBINING.get(total.kind())),
                            identityOf(total)));
        }
        return parts;
    }

    private static long identityOf(Reduction total) {
        long least = -1L << (total.accumulator().type().bits() - 1);
        return switch (total.kind()) {
            case AND, UMIN -> -1;
            case SMAX -> least;
            case SMIN -> ~least;
            default -> 0;
        };
    }

    private List<Node> inScratch(List<Node> body) {
        List<Node> nodes = body;
        for (int at = scratch.size() - 1; at >= 0; at--) {
            nodes = List.of(scratch.get(at).withBodies(List.of(nodes)));
        }
        return nodes;
    }

    private Schedule done(Node.Loop shared) {
        return schedule.rewritten(
                "share %s among threads%s".formatted(loop.counter().name(), isPipeline() ? ", in a pipeline" : ""),
                List.of(shared),
                List.of());
    }
}
