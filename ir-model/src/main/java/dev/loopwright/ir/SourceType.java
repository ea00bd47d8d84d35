package dev.loopwright.ir;

import java.util.List;
import java.util.Optional;

/** A type as the source declares it, without its aliases and qualifiers. Its parts are read when asked for. */
public interface SourceType {
    /** @param name empty for a base class or an anonymous struct */
    record Member(String name, long offset, SourceType type) {}

    /** In bytes; 0 if only the run knows. */
    long size();

    default boolean isReference() {
        return false;
    }

    /** For a pointer or a reference. */
    default Optional<SourceType> pointee() {
        return Optional.empty();
    }

    /** For an array. */
    default Optional<SourceType> element() {
        return Optional.empty();
    }

    /** By rising offset. */
    default List<Member> members() {
        return List.of();
    }
}
