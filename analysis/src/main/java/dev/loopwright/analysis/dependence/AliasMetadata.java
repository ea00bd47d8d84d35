package dev.loopwright.analysis.dependence;

import dev.loopwright.ir.Attachments;
import dev.loopwright.ir.Metadata;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads type-based and scoped alias metadata. Lifting has removed the scopes that are declared inside a nest. */
final class AliasMetadata {
    private static final int DEEPEST_TYPE = 64;

    private final Metadata metadata;
    private final Map<String, List<String>> ancestries = new HashMap<>();

    AliasMetadata(Metadata metadata) {
        this.metadata = metadata;
    }

    boolean separates(Attachments first, Attachments second) {
        return separatesByType(first, second) || excludesScopes(first, second) || excludesScopes(second, first);
    }

    boolean separatesByType(Attachments first, Attachments second) {
        List<String> left = operands(first, "tbaa");
        List<String> right = operands(second, "tbaa");
        if (left.size() != 3 || right.size() != 3) {
            return false;
        }
        List<String> leftTypes = ancestry(left.get(1));
        List<String> rightTypes = ancestry(right.get(1));
        boolean oneTree = !leftTypes.isEmpty()
                && !rightTypes.isEmpty()
                && leftTypes.get(0).equals(rightTypes.get(0));
        boolean differentFields = left.get(0).equals(right.get(0))
                && left.get(1).equals(right.get(1))
                && !left.get(2).equals(right.get(2));
        return oneTree && (differentFields || (!leftTypes.contains(right.get(1)) && !rightTypes.contains(left.get(1))));
    }

    /** Whether the access is to a field of a record, or to a short. */
    boolean excludesPlainInt(Attachments attachments) {
        List<String> tag = operands(attachments, "tbaa");
        return tag.size() >= 3
                && (!tag.get(0).equals(tag.get(1))
                        || metadata.operands(tag.get(1)).stream().anyMatch("!\"short\""::equals));
    }

    /** From the root down to a scalar type. Empty for any other shape of node. */
    private List<String> ancestry(String type) {
        return ancestries.computeIfAbsent(type, unused -> {
            List<String> chain = new ArrayList<>();
            for (String node = type; chain.size() < DEEPEST_TYPE; ) {
                List<String> operands = metadata.operands(node);
                if (operands.isEmpty()
                        || operands.size() > 3
                        || !operands.get(0).startsWith("!\"")) {
                    break;
                }
                chain.add(0, node);
                if (operands.size() == 1) {
                    return chain;
                }
                node = operands.get(1);
            }
            return List.of();
        });
    }

    /** Whether, in some domain, the first access disowns every scope of the second. */
    private boolean excludesScopes(Attachments first, Attachments second) {
        List<String> disowned = operands(first, "noalias");
        return !disowned.isEmpty()
                && operands(second, "alias.scope").stream()
                        .collect(Collectors.groupingBy(scope ->
                                metadata.operands(scope).stream().skip(1).findFirst()))
                        .values()
                        .stream()
                        .anyMatch(disowned::containsAll);
    }

    private List<String> operands(Attachments attachments, String kind) {
        return attachments.get(kind).map(metadata::operands).orElse(List.of());
    }
}
