package dev.loopwright.ir.text;

import dev.loopwright.ir.DebugInfo;
import dev.loopwright.ir.Label;
import dev.loopwright.ir.SourceType;
import java.lang.reflect.Member;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the variables and types of a file's debug information. */
final class DebugNodes implements DebugInfo {
    private static final int DEEPEST = 64;
    private static final Set<String> REFERENCES = Set.of("DW_TAG_reference_type", "DW_TAG_rvalue_reference_type");
    private static final Set<String> PARTS = Set.of("DW_TAG_member", "DW_TAG_inheritance");

    private final MetadataTable table;
    private final Map<String, Optional<Label>> variables = new HashMap<>();
    private final Map<String, List<SourceType.Member>> members = new HashMap<>();
    private final Map<String, Map<String, String>> nodes = new HashMap<>();

    DebugNodes(MetadataTable table) {
        this.table = table;
    }

    @Override
    public Author author() {
        if (table.producers().anyMatch(name -> name.contains("clang"))) {
            return Author.CLANG;
        }
        return table.producers().findAny().isPresent() ? Author.OTHER_COMPILER : Author.PERSON;
    }

    @Override
    public boolean isOnlyForNames() {
        return table.operands(MetadataTable.UNITS).stream()
                .anyMatch(unit -> field(unit, "flags").startsWith("\"" + DebugReduction.MARK));
    }

    @Override
    public Optional<Label> variable(String node) {
        return variables.computeIfAbsent(node, unused -> {
            String variable = field(node, "var").isEmpty() ? node : field(node, "var");
            String name = Spellings.readable(field(variable, "name"));
            boolean own = field(variable, "flags").contains("DIFlagArtificial")
                    ? field(variable, "flags").contains("DIFlagObjectPointer")
                    : !name.isEmpty() && !MetadataTable.isOfStandardLibrary(field(field(variable, "file"), "filename"));
            return own ? Optional.of(Label.ofValue(name, type(field(variable, "type")))) : Optional.empty();
        });
    }

    @Override
    public int inlineDepth(String location) {
        return (int) Stream.iterate(
                        field(location, "inlinedAt"), caller -> !caller.isEmpty(), caller -> field(caller, "inlinedAt"))
                .limit(DEEPEST)
                .count();
    }

    private String field(String node, String name) {
        return nodes.computeIfAbsent(node, table::fields).getOrDefault(name, "");
    }

    private long number(String node, String name) {
        String digits = field(node, name);
        return digits.matches("\\d{1,15}") ? Long.parseLong(digits) : 0;
    }

    private Optional<SourceType> type(String node) {
        return type(node, 0);
    }

    private Optional<SourceType> type(String node, int depth) {
        return Stream.iterate(node, each -> each.startsWith("!"), each -> field(each, "baseType"))
                .limit(DEEPEST)
                .filter(each -> !field(each, "tag").matches("DW_TAG_(typedef|(const|volatile|restrict|atomic)_type)"))
                .findFirst()
                .map(each -> field(each, "tag").equals("DW_TAG_array_type") && depth < DEEPEST
                        ? array(each, depth)
                        : new Declared(each));
    }

    /** One node holds all dimensions. */
    private SourceType array(String node, int depth) {
        List<String> ranges = table.operands(field(node, "elements"));
        SourceType type = type(field(node, "baseType"), depth + 1).orElse(new Declared(""));
        for (int i = ranges.size() - 1; i >= 0; i--) {
            type = new Repeated(type, number(ranges.get(i), "count"));
        }
        return type;
    }

    private record Repeated(SourceType each, long count) implements SourceType {
        @Override
        public long size() {
            return count * each.size();
        }

        @Override
        public Optional<SourceType> element() {
            return Optional.of(each);
        }
    }

    /** Any type but an array or an alias. */
    private final class Declared implements SourceType {
        private final String node;

        Declared(String node) {
            this.node = node;
        }

        @Override
        public long size() {
            return number(node, "size") / Byte.SIZE;
        }

        @Override
        public boolean isReference() {
            return REFERENCES.contains(field(node, "tag"));
        }

        @Override
        public Optional<SourceType> pointee() {
            return isReference() || field(node, "tag").equals("DW_TAG_pointer_type")
                    ? type(field(node, "baseType"))
                    : Optional.empty();
        }

        @Override
        public List<Member> members() {
            return members.computeIfAbsent(
                    node,
                    unused -> table.operands(field(node, "elements")).stream()
                            .filter(part -> PARTS.contains(field(part, "tag"))
                                    && !field(part, "flags")
                                            .matches(".*DIFlag(StaticMember|BitField|Artificial|Virtual).*"))
                            .flatMap(part -> type(field(part, "baseType"))
                                    .map(type -> new Member(
                                            Spellings.readable(field(part, "name")),
                                            number(part, "offset") / Byte.SIZE,
                                            type))
                                    .stream())
                            .sorted(Comparator.comparingLong(Member::offset))
                            .toList());
        }
    }
}
