package dev.loopwright.pass;

import dev.loopwright.ir.PublicApi;
import java.util.List;
import java.util.Optional;

/** Describes a pass and makes instances of it. A jar from outside lists its providers as services of this interface. */
@PublicApi
public interface PassProvider {
    /** The name in the config and in remarks: lower-case letters, digits and dashes. */
    String name();

    /** The version of the pass's own jar; see {@link PassApi#versionOf}. */
    String version();

    /** One sentence for {@code --print-passes}. */
    String description();

    /**
     * Returns {@link PassApi#VERSION}. The compiler copies that constant into the pass's jar, which so records the API
     * that it was built against; a default method here would always agree with the host.
     */
    int apiVersion();

    /**
     * A pass that uses more than the public API returns {@link PassApi#INTERNALS_VERSION}, which the compiler copies
     * too. Every other release then refuses to load it. Empty means that the pass keeps to the public API.
     */
    default Optional<String> internalsVersion() {
        return Optional.empty();
    }

    /** Whether the pass also wants to see neighbouring nests as one. That nest is dropped again unless the pass changes it. */
    default boolean joinsNests() {
        return false;
    }

    /** Whether the pass runs after all others, wherever it is listed, since none may rewrite what it has made. */
    default boolean runsLast() {
        return false;
    }

    default List<Option<?>> options() {
        return List.of();
    }

    NestPass create(Options options);
}
