package dev.loopwright.engine;

import dev.loopwright.engine.link.LinkCheck;
import dev.loopwright.pass.PassApi;
import dev.loopwright.pass.PassProvider;
import java.util.List;
import java.util.Optional;

/** Whether a compiled pass can run in this release. */
final class Compatibility {
    private static final int MOST_NAMED = 5;
    private static final String REMEDY =
            "use a release of the pass that was built for Loopwright " + PassApi.INTERNALS_VERSION + ", or rebuild it";

    private Compatibility() {}

    /** Why it cannot, as the rest of a sentence that starts with the pass. */
    static Optional<String> objection(PassProvider provider) {
        if (provider.apiVersion() != PassApi.VERSION) {
            return Optional.of("was built for pass API " + provider.apiVersion() + ", but this Loopwright has pass API "
                    + PassApi.VERSION + "; use a release of the pass that was built for it");
        }
        Optional<String> declared = provider.internalsVersion();
        if (declared.isPresent()) {
            return declared.filter(version -> !version.equals(PassApi.INTERNALS_VERSION))
                    .map(version -> "uses the internals of Loopwright " + version + ", but this is Loopwright "
                            + PassApi.INTERNALS_VERSION + "; " + REMEDY);
        }
        List<String> broken = LinkCheck.brokenReferences(provider.getClass());
        return broken.isEmpty()
                ? Optional.empty()
                : Optional.of("was built for another Loopwright, and needs what this one lacks: " + firstOf(broken)
                        + "; " + REMEDY);
    }

    private static String firstOf(List<String> items) {
        return items.size() <= MOST_NAMED
                ? String.join(", ", items)
                : String.join(", ", items.subList(0, MOST_NAMED)) + " and " + (items.size() - MOST_NAMED) + " more";
    }
}
