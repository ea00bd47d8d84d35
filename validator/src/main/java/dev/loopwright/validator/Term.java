package dev.loopwright.validator;

import static java.util.stream.Collectors.joining;

import dev.loopwright.ir.Type;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A symbolic value. Its 64-bit hash stands for its whole structure, so terms compare in one step and need no table.
 *
 * <p>A term also has a sample: the value that it takes wherever a run needs a number, as in a subscript or a condition.
 */
final class Term {
    enum Kind {
        /** The sample is the value. */
        CONSTANT,
        /** What memory held at first. */
        INITIAL,
        /** Poison, or made from it. Any value may take its place. */
        UNDEFINED,
        OTHER
    }

    /**
     * The operands of a chain of one operation whose order is free.
     *
     * @param bag the sum of the hashes of those that are not constant
     * @param constant the others, combined
     */
    record Chain(String operation, long bag, long constant) {}

    private static final int SHOWN_DEPTH = 4;
    private static final int SHOWN_LENGTH = 240;

    final Kind kind;
    final Type type;
    final long hash;
    final long sample;
    final List<Term> operands;
    final @Nullable Chain chain;
    private final Supplier<String> label;

    Term(
            Kind kind,
            Type type,
            long hash,
            long sample,
            Supplier<String> label,
            List<Term> operands,
            @Nullable Chain chain) {
        this.kind = kind;
        this.type = type;
        this.hash = hash;
        this.sample = Integers.wrap(sample, type);
        this.label = label;
        this.operands = operands;
        this.chain = chain;
    }

    static Term leaf(Kind kind, Type type, long hash, long sample, Supplier<String> label) {
        return new Term(kind, type, hash, sample, label, List.of(), null);
    }

    static Term constant(Type type, long value) {
        long wrapped = Integers.wrap(value, type);
        return leaf(Kind.CONSTANT, type, mix(type.bits(), wrapped), wrapped, () -> Long.toString(wrapped));
    }

    static Term undefined(Type type) {
        return leaf(Kind.UNDEFINED, type, 0, 0, () -> "undefined");
    }

    /** Two rounds of SplitMix64's finalizer, so that the order of the arguments matters. */
    static long mix(long first, long second) {
        return scramble(scramble(first) + second);
    }

    private static long scramble(long value) {
        long bits = value + 0x9E3779B97F4A7C15L;
        bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        return bits ^ (bits >>> 31);
    }

    boolean isConstant() {
        return kind == Kind.CONSTANT;
    }

    boolean isUndefined() {
        return kind == Kind.UNDEFINED;
    }

    /** Whether a new tree may compute the other term where the old one computed this. */
    boolean allows(Term other) {
        return isUndefined() || hash == other.hash;
    }

    String label() {
        return label.get();
    }

    @Override
    public String toString() {
        String text = show(SHOWN_DEPTH);
        return text.length() > SHOWN_LENGTH ? text.substring(0, SHOWN_LENGTH) + "..." : text;
    }

    private String show(int depth) {
        if (operands.isEmpty()) {
            return label();
        }
        return depth == 0
                ? "..."
                : operands.stream().map(each -> each.show(depth - 1)).collect(joining(", ", label() + "(", ")"));
    }
}
