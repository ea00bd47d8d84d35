package dev.loopwright.ir;

import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A set of flags. {@code toString} ends each with a space, so it can stand before a type. */
public record Flags(Set<Flag> members) {
    public static final Flags NONE = new Flags(Set.of());

    public Flags {
        members = Set.copyOf(members);
    }

    public static Flags of(Flag... flags) {
        return new Flags(Set.of(flags));
    }

    /** Whether the flag is present, or implied by {@code fast}. */
    public boolean has(Flag flag) {
        return members.contains(flag) || (flag.compareTo(Flag.FAST) > 0 && members.contains(Flag.FAST));
    }

    /** Without the flags that make a result poison, which a new order of operations could falsify. */
    public Flags withoutPoison() {
        return new Flags(Stream.of(Flag.REASSOC, Flag.NSZ, Flag.ARCP, Flag.CONTRACT, Flag.AFN)
                .filter(this::has)
                .collect(Collectors.toSet()));
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (Flag flag : new TreeSet<>(members)) {
            text.append(flag).append(' ');
        }
        return text.toString();
    }
}
