package dev.loopwright.ir.lower;

import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Metadata;
import dev.loopwright.ir.nest.LoopHints;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes the {@code !llvm.loop} metadata of emitted loops and of fallbacks. */
public final class LoopIds {
    /** Marks the original loops that stay behind a run-time check. LLVM ignores it. */
    public static final String FALLBACK = "loopwright.fallback";

    public static final String UNROLL_DISABLE = "llvm.loop.unroll.disable";

    private final Metadata metadata;

    LoopIds(Metadata metadata) {
        this.metadata = metadata;
    }

    /** The name of a hint node, or the empty string for a source location. */
    public static String nameOf(Metadata metadata, String hint) {
        List<String> operands = metadata.operands(hint);
        return operands.isEmpty() || !operands.get(0).startsWith("!\"")
                ? ""
                : operands.get(0).substring(2, operands.get(0).length() - 1);
    }

    /** The hints and locations of the loop that a latch branch closes. */
    public static List<String> hintsOf(Metadata metadata, Instruction latch) {
        return latch.attachments().get("llvm.loop").stream()
                .flatMap(id -> metadata.operands(id).stream().skip(1))
                .toList();
    }

    /** Returns whether it was forbidden. */
    public static boolean allowUnrolling(Metadata metadata, Instruction latch) {
        List<String> hints = new ArrayList<>(hintsOf(metadata, latch));
        boolean banned = hints.removeIf(hint -> nameOf(metadata, hint).equals(UNROLL_DISABLE));
        if (banned) {
            latch.setAttachments(latch.attachments().with("llvm.loop", metadata.selfReferring(hints)));
        }
        return banned;
    }

    void markFallback(Instruction latch) {
        List<String> hints = new ArrayList<>(hintsOf(metadata, latch));
        hints.add(hint(FALLBACK));
        attach(latch, hints);
    }

    /** For a loop that LLVM should compile as it stands. */
    void markFinal(Instruction latch) {
        attach(latch, List.of(hint("llvm.loop.isvectorized", "i32 1"), hint(UNROLL_DISABLE)));
    }

    void describe(Instruction latch, LoopHints loop, Optional<String> accessGroup) {
        List<String> hints = new ArrayList<>(loop.carried());
        // LLVM's remarks name the first location, which should be the one that ours name.
        if (hints.stream().anyMatch(hint -> metadata.location(hint).isPresent())) {
            latch.attachments().get("dbg").ifPresent(place -> hints.add(0, place));
        }
        boolean vectorized = loop.has(LoopHints.ForLlvm.VECTORIZED);
        if (vectorized || loop.has(LoopHints.ForLlvm.KEEP_SCALAR)) {
            hints.removeIf(hint -> nameOf(metadata, hint).startsWith("llvm.loop.vectorize."));
            hints.add(
                    vectorized ? hint("llvm.loop.isvectorized", "i32 1") : hint("llvm.loop.vectorize.width", "i32 1"));
        }
        if (loop.has(LoopHints.ForLlvm.DISTRIBUTED)) {
            hints.removeIf(hint -> nameOf(metadata, hint).startsWith("llvm.loop.distribute."));
            hints.add(hint("llvm.loop.isdistributed", "i32 1"));
        }
        if (loop.has(LoopHints.ForLlvm.KEEP_COMPACT)) {
            hints.addAll(
                    List.of(hint("llvm.loop.unroll.runtime.disable"), hint("llvm.loop.interleave.count", "i32 1")));
        }
        if (loop.has(LoopHints.ForLlvm.KEEP_ROLLED)) {
            hints.add(hint(UNROLL_DISABLE));
        }
        accessGroup.ifPresent(group -> hints.add(hint("llvm.loop.parallel_accesses", group)));
        attach(latch, hints);
    }

    private void attach(Instruction latch, List<String> hints) {
        if (!hints.isEmpty()) {
            latch.setAttachments(latch.attachments()
                    .with(
                            "llvm.loop",
                            metadata.selfReferring(hints.stream().distinct().toList())));
        }
    }

    private String hint(String name, String... values) {
        return metadata.tuple(
                Stream.concat(Stream.of("!\"" + name + "\""), Stream.of(values)).toList());
    }
}
