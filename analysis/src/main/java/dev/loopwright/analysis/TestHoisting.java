package dev.loopwright.analysis;

import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Lets the inputs that a nest leaves as they were take the original loop, ahead of all other checks. That also saves a
 * copy of it.
 *
 * <pre>
 * assume(no overlap);                                  assume(n &gt;= 8); assume(no overlap);
 * for (t) version (n &gt;= 8) { NEW } else { OLD }   =&gt;   for (t) NEW
 * </pre>
 */
final class TestHoisting {
    private TestHoisting() {}

    static Nest apply(Nest original, Nest changed) {
        List<Node.Version> versions = outermostVersions(changed.body());
        List<Node> slow = replacing(
                changed.body(),
                version -> Trees.mapEachLoop(
                        version.slow(), loop -> loop.withHints(loop.hints().without(LoopHints.Role.SMALL))));
        if (versions.isEmpty() || !slow.equals(original.body())) {
            return changed;
        }
        // Only what all versions ask for. An input that passes it still finds its way through the rest of each test.
        List<Assumption> shared = versions.get(0).assumptions().stream()
                .flatMap(test -> weakest(test, versions).stream())
                .toList();
        return changed.withBody(replacing(changed.body(), version -> without(shared, version)))
                .assuming(shared);
    }

    /** Those that an input meets if it fails each of them. */
    private static List<Node.Version> outermostVersions(List<Node> nodes) {
        return nodes.stream()
                .flatMap(node -> node instanceof Node.Version version
                        ? Stream.concat(Stream.of(version), outermostVersions(version.slow()).stream())
                        : node.bodies().stream().flatMap(body -> outermostVersions(body).stream()))
                .toList();
    }

    private static List<Node> replacing(List<Node> nodes, Function<Node.Version, List<Node>> replacement) {
        return nodes.stream()
                .flatMap(node -> node instanceof Node.Version version
                        ? replacement
                                .apply(version.withBodies(
                                        List.of(version.fast(), replacing(version.slow(), replacement))))
                                .stream()
                        : Stream.of(Trees.mapBodies(node, body -> replacing(body, replacement))))
                .toList();
    }

    /** The test of the same value that each of the versions implies. */
    private static Optional<Assumption> weakest(Assumption test, List<Node.Version> versions) {
        if (!(test.condition() instanceof Condition.Sign sign) || !Extents.isInvariant(sign.value())) {
            return Optional.empty();
        }
        return versions.stream()
                .flatMap(version -> version.assumptions().stream())
                .filter(other -> Assumption.merge(List.of(test), List.of(other)).size() == 1)
                .filter(other -> versions.stream().allMatch(version -> implies(version.assumptions(), other)))
                .findFirst();
    }

    private static boolean implies(List<Assumption> tests, Assumption other) {
        return Set.copyOf(Assumption.merge(tests, List.of(other))).equals(Set.copyOf(tests));
    }

    private static List<Node> without(List<Assumption> shared, Node.Version version) {
        List<Assumption> left = version.assumptions().stream()
                .filter(test -> !shared.contains(test))
                .toList();
        return left.isEmpty()
                ? version.fast()
                : List.of(new Node.Version(left, version.fast(), version.slow(), version.origin()));
    }
}
