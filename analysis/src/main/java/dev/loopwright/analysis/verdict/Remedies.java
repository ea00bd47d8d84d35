package dev.loopwright.analysis.verdict;

import java.util.Map;

/** What the user can change about a refusal whose name tells it all. A test follows each of them. */
public final class Remedies {

    private static final Map<String, String> BY_NAME = Map.ofEntries(
            Map.entry("MinSize", "compile that file with -O2"),
            Map.entry(
                    "StrictReduction",
                    "if other bits are acceptable, compile with -fassociative-math -fno-signed-zeros -fno-trapping-math"),
            Map.entry(
                    "StatementBetweenLoops",
                    "if nothing ties it to the inner loop, move that statement into a loop of its own"),
            Map.entry("UnsupportedType", "use a type that the target has vectors of"),
            Map.entry("CounterUsedAlone", "keep what depends on it in an array of the same shape"),
            Map.entry("PaddedRows", "remove the padding, or loop over it too"),
            Map.entry("NeedsVersioning", "leave versioning on"),
            Map.entry("ScratchTooSmall", "raise scratch-kib"),
            Map.entry("NoVectorUnit", "compile for a processor that has vectors, as with -march=rv64gcv"),
            Map.entry("VectorsForbidden", "drop the flag or attribute behind it"),
            Map.entry("LlvmTooOld", "make the IR with clang 22"),
            Map.entry("TooManyAccesses", "split it into smaller loops"),
            Map.entry("Disabled", "remove the pragma"),
            Map.entry("CodeBudget", "move this nest into a function of its own"));

    private Remedies() {}

    /** The refusal with its remedy, if it has one. */
    public static Message addTo(Message refusal) {
        String remedy = BY_NAME.get(refusal.name());
        return remedy == null || refusal.arguments().containsKey(Message.REMEDY) ? refusal : refusal.remedy(remedy);
    }
}
