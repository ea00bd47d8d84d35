package dev.loopwright.ir.nest;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a loop's metadata asks for, and what passes have learned about the loop.
 *
 * @param marks requests and findings
 * @param width the lanes that a pragma asks for, or 0
 * @param carried metadata nodes that pass to the emitted loop unread, such as {@code mustprogress}
 * @param lanes advice from tiling that this loop is meant for the vector lanes
 */
public record LoopHints(Set<Mark> marks, int width, List<String> carried, Optional<Lanes> lanes) {
    public static final LoopHints NONE = new LoopHints(Set.of(), 0, List.of(), Optional.empty());

    public enum Mark {
        VECTORIZE_FORCED,
        VECTORIZE_FORBIDDEN,
        SCALABLE_WIDTH,
        DISTRIBUTE_FORCED,
        DISTRIBUTE_FORBIDDEN,
        /** No restructuring that a pragma does not force. */
        ONLY_FORCED,
        /** LLVM must not vectorize the loop: it is vector code already, or a remainder. */
        VECTORIZED,
        DISTRIBUTED,
        /** The loop stands for a {@code memset} or a {@code memcpy}, which is fast as it is. */
        TRANSFER,
        /** The loop is part of a tiling, whose order other passes leave alone. */
        TILED,
        /** No iteration touches memory that another one writes. It holds for this loop in this position only. */
        PARALLEL,
        /** LLVM's vectorizer might change the loop's results. */
        UNSAFE_FOR_LLVM,
        /** LLVM should not unroll the loop. */
        KEEP_ROLLED,
        /** Runs only at sizes too small to gain from restructuring. */
        SMALL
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
        return new LoopHints(more, width, carried, lanes);
    }

    public LoopHints without(Mark mark) {
        Set<Mark> fewer = new HashSet<>(marks);
        fewer.remove(mark);
        return new LoopHints(fewer, width, carried, lanes);
    }

    /** Whether a pass may restructure the loop of its own accord. */
    public boolean invitesRestructuring() {
        return !has(Mark.ONLY_FORCED) && !has(Mark.SMALL) && !has(Mark.TILED);
    }

    public LoopHints withLanes(Lanes advice) {
        return new LoopHints(marks, width, carried, Optional.of(advice));
    }
}
