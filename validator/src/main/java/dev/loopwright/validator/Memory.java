package dev.loopwright.validator;

import static java.util.Objects.requireNonNull;

import dev.loopwright.ir.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The bytes of one run. Each holds a part of a term, so accesses of different widths may overlap. */
final class Memory {
    /** One byte of a stored term. */
    record Part(Term term, int index, int size) {}

    private final Input input;
    private final Map<Long, Part> parts = new HashMap<>();
    private final Set<Long> written = new HashSet<>();

    /** Stands for the opaque statements so far, each of which may have changed any byte. */
    private long epoch;

    Memory(Input input) {
        this.input = input;
    }

    Term load(long address, Type type, int size) {
        Part first = parts.get(address);
        boolean whole = first != null && first.size == size && first.term.type.equals(type);
        boolean fresh = true;
        boolean undefined = false;
        long hash = type.bits();
        for (int i = 0; i < size; i++) {
            Part part = i == 0 ? first : parts.get(address + i);
            whole &= part != null && first != null && part.term.hash == first.term.hash && part.index == i;
            fresh &= part == null;
            undefined |= part == null ? Input.isScratch(address) : part.term.isUndefined();
            hash = Term.mix(hash, hashOf(address + i, part));
        }
        if (whole) {
            return requireNonNull(first).term;
        } else if (undefined) {
            return Term.undefined(type);
        }
        hash = Term.mix(hash, type instanceof Type.Floating ? 1 : 0);
        String prefix = fresh ? "" : "parts of several values in ";
        return Term.leaf(
                Term.Kind.INITIAL, type, hash, input.sample(type, hash), () -> prefix + input.cell(address, size));
    }

    void store(long address, Term term, int size) {
        for (int i = 0; i < size; i++) {
            parts.put(address + i, new Part(term, i, size));
        }
    }

    /** What undoes a store to these bytes. */
    Runnable restorer(long address, int size) {
        @Nullable Part[] saved = new Part[size];
        for (int i = 0; i < size; i++) {
            saved[i] = parts.get(address + i);
        }
        return () -> {
            for (int i = 0; i < size; i++) {
                Part part = saved[i];
                parts.compute(address + i, (unused, now) -> part);
            }
        };
    }

    /** Lets an opaque statement read and overwrite all but scratch memory. The result stands for what it saw. */
    long expose(long statement) {
        long seen = 0;
        for (long address : stored()) {
            seen += Term.mix(address, hashOf(address, parts.remove(address)));
            written.add(address);
        }
        epoch = Term.mix(Term.mix(epoch, statement), seen);
        return epoch;
    }

    /** How the final state of a new tree differs from this one, at the lowest address where it does. */
    Optional<String> differenceTo(Memory other, LongPredicate matters) {
        Set<Long> mine = everStored();
        Optional<Long> stray = other.everStored().stream()
                .filter(address -> !mine.contains(address))
                .min(Long::compare);
        if (stray.isPresent()) {
            Part part = other.parts.get(stray.get());
            return Optional.of("the new tree stores to " + input.cell(stray.get(), part == null ? 1 : part.size)
                    + ", and the old one does not");
        }
        return stored().stream()
                .filter(address -> matters.test(address) && !agrees(address, other))
                .min(Long::compare)
                .map(address -> describe(address, other));
    }

    private boolean agrees(long address, Memory other) {
        Part part = requireNonNull(parts.get(address));
        Part theirs = other.parts.get(address);
        return theirs == null
                ? part.term.allows(other.load(address - part.index, part.term.type, part.size))
                : part.term.isUndefined() || hashOf(address, part) == hashOf(address, theirs);
    }

    private String describe(long address, Memory other) {
        Part part = requireNonNull(parts.get(address));
        long start = address - part.index;
        return input.cell(start, part.size) + " should hold " + load(start, part.term.type, part.size) + " but holds "
                + other.load(start, part.term.type, part.size);
    }

    private List<Long> stored() {
        return parts.keySet().stream()
                .filter(address -> !Input.isScratch(address))
                .toList();
    }

    private Set<Long> everStored() {
        Set<Long> all = new HashSet<>(written);
        all.addAll(stored());
        return all;
    }

    private long hashOf(long address, @Nullable Part part) {
        if (part == null) {
            return Term.mix(epoch, address);
        }
        return part.term.isConstant() && part.size <= Long.BYTES
                ? (part.term.sample >> (Byte.SIZE * part.index)) & 0xFF
                : Term.mix(part.term.hash, part.index);
    }
}
