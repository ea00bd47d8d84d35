package dev.loopwright.ir.nest;

import dev.loopwright.ir.symbolic.Scalar;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a loop's author asks for, what passes tell each other about it, and what LLVM is to be told.
 *
 * @param width the lanes that a pragma asks for, or 0
 * @param carried metadata nodes that pass to the emitted loop unread, such as {@code mustprogress}
 * @param promisedIndependent the author's word that no iteration touches memory that another one writes
 * @param lanes present if a pass means the iterations for the vector lanes
 */
public record LoopHints(
        Set<Mark> marks, int width, List<String> carried, boolean promisedIndependent, Optional<Lanes> lanes) {
    public static final LoopHints NONE = new LoopHints(Set.of(), 0, List.of(), false, Optional.empty());

    public sealed interface Mark {}

    /** Read from the loop's metadata. */
    public enum Pragma implements Mark {
        VECTORIZE_FORCED,
        VECTORIZE_FORBIDDEN,
        SCALABLE_WIDTH,
        DISTRIBUTE_FORCED,
        DISTRIBUTE_FORBIDDEN,
        /** No restructuring that a pragma does not force. */
        ONLY_FORCED
    }

    /** Set by a transformation, for later passes. It bears on profit alone. */
    public enum Role implements Mark {
        /** Part of a tiling, whose order other passes leave alone. */
        TILED,
        /** Several loops joined, which other passes leave together. */
        FUSED,
        /** A long row in the cache, whose vectors had better not straddle two lines. */
        ALIGNED,
        /** Runs only on the inputs that do not gain from restructuring. */
        SMALL,
        /** Only takes samples for a run-time test, and is no loop of the source. */
        PROBE,
        /** As it was written, a call or a reloaded size keeps LLVM from vectorizing it. */
        OBSCURE,
        /** As it was written, each iteration makes a division that lifting has done away with. */
        DIVIDED,
        /** As it was written, it reaches several arrays through one chosen pointer, and LLVM would merge them again. */
        MERGED,
        /** Steps through memory until the data ends it. */
        SEARCH
    }

    /** Proved by the last pass, for lowering. */
    public enum Threads implements Mark {
        /** The iterations are independent, and may run on several threads. */
        SHARED,
        /** The body is one loop over steps. Each step may start once the iteration before has finished the same one. */
        PIPELINED
    }

    /**
     * An integer that the iterations of a shared loop combine in any order.
     *
     * @param operation as {@code atomicrmw} names it
     */
    public record Total(Scalar scalar, String operation, long identity) implements Mark {}

    /** Written into the emitted loop's metadata. */
    public enum ForLlvm implements Mark {
        /** The loop is vector code already, or a remainder. */
        VECTORIZED,
        DISTRIBUTED,
        /** Proved on the finished tree: no iteration touches memory that another one writes. */
        INDEPENDENT,
        /** LLVM's vectorizer might change the loop's results, or slow it down. */
        KEEP_SCALAR,
        KEEP_ROLLED,
        /** Proved on the finished tree: both bounds fit 32 bits. */
        NARROW,
        /** Worth no copies of its code: not unrolled for counts that only the run knows, and vectorized without interleaving. */
        KEEP_COMPACT
    }

    /** How many vectors wide a register tile is; 0 leaves that to the vectorizer. */
    public record Lanes(int vectors) {}

    public LoopHints {
        marks = Set.copyOf(marks);
    }

    public boolean has(Mark mark) {
        return marks.contains(mark);
    }

    public LoopHints with(Mark mark) {
        Set<Mark> more = new HashSet<>(marks);
        more.add(mark);
        return new LoopHints(more, width, carried, promisedIndependent, lanes);
    }

    public LoopHints without(Mark mark) {
        Set<Mark> fewer = new HashSet<>(marks);
        fewer.remove(mark);
        return new LoopHints(fewer, width, carried, promisedIndependent, lanes);
    }

    public LoopHints withLanes(Lanes advice) {
        return new LoopHints(marks, width, carried, promisedIndependent, Optional.of(advice));
    }

    public LoopHints withoutLanes() {
        return new LoopHints(marks, width, carried, promisedIndependent, Optional.empty());
    }

    public boolean isForThreads() {
        return has(Threads.SHARED) || has(Threads.PIPELINED);
    }

    public List<Total> totals() {
        return marks.stream()
                .filter(Total.class::isInstance)
                .map(Total.class::cast)
                .sorted(Comparator.comparingLong(total -> total.scalar.serial()))
                .toList();
    }

    public boolean forbidsVectors() {
        return has(ForLlvm.VECTORIZED)
                || has(Pragma.VECTORIZE_FORBIDDEN)
                || (has(Pragma.ONLY_FORCED) && !has(Pragma.VECTORIZE_FORCED));
    }

    LoopHints withoutPromise() {
        return promisedIndependent ? new LoopHints(marks, width, carried, false, lanes) : this;
    }
}
