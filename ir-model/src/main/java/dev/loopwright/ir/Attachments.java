package dev.loopwright.ir;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** The metadata on an instruction, from kind to node: {@code dbg} to {@code !12}. Sorted by kind. */
public record Attachments(SortedMap<String, String> byKind) {
    public static final Attachments NONE = new Attachments(new TreeMap<>());

    public Attachments {
        byKind = Collections.unmodifiableSortedMap(new TreeMap<>(byKind));
    }

    public Optional<String> get(String kind) {
        return Optional.ofNullable(byKind.get(kind));
    }

    public Attachments with(String kind, String node) {
        SortedMap<String, String> more = new TreeMap<>(byKind);
        more.put(kind, node);
        return new Attachments(more);
    }

    public Attachments only(String... kinds) {
        SortedMap<String, String> kept = new TreeMap<>(byKind);
        kept.keySet().retainAll(List.of(kinds));
        return new Attachments(kept);
    }

    public Attachments without(String... kinds) {
        SortedMap<String, String> kept = new TreeMap<>(byKind);
        List.of(kinds).forEach(kept::remove);
        return new Attachments(kept);
    }
}
