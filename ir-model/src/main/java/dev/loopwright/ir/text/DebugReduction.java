package dev.loopwright.ir.text;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Takes out of clang's IR the debug information that was asked for only to learn the source's names. The compile unit's
 * flags hold {@link #MARK} and what is to stay: {@code LineTablesOnly} or {@code NoDebug}.
 */
public final class DebugReduction {
    public static final String MARK = "loopwright-keep=";

    private static final Pattern RECORD = Pattern.compile("\\s+(#dbg_|(tail )?call void @llvm\\.dbg\\.)");
    private static final Pattern DEFINITION = Pattern.compile("(!\\d+) = ");
    private static final Pattern REFERENCE = Pattern.compile("!\\d+");
    private static final Pattern OF_A_VARIABLE = Pattern.compile(", !(DIAssignID|heapallocsite) !\\d+");
    private static final Set<String> UNIT_LISTS =
            Set.of("enums", "retainedTypes", "globals", "imports", "macros", "flags");
    private static final Set<String> OF_A_FUNCTION =
            Set.of("name", "file", "line", "scopeLine", "unit", "keyInstructions");

    private final MetadataTable metadata;

    DebugReduction(MetadataTable metadata) {
        this.metadata = metadata;
    }

    String apply(String text) {
        List<String> lines = Pattern.compile("\n")
                .splitAsStream(text)
                .filter(line -> !RECORD.matcher(line).lookingAt())
                .map(this::reduced)
                .toList();
        Set<String> used = reachable(lines);
        return lines.stream()
                .filter(line -> nodeOf(line).map(used::contains).orElse(true))
                .collect(Collectors.joining("\n", "", "\n"));
    }

    private String reduced(String line) {
        if (line.startsWith("@")) {
            return line.replaceAll(", !dbg !\\d+(?=[^\"]*$)", "");
        } else if (line.startsWith("declare")) {
            return line.replaceFirst("^declare !dbg !\\d+", "declare");
        } else if (line.startsWith(" ")) {
            return OF_A_VARIABLE.matcher(line).replaceAll("");
        }
        return nodeOf(line)
                .flatMap(node -> line.startsWith(node + " = distinct !DICompileUnit(")
                        ? Optional.of(unit(node))
                        : line.startsWith(node + " = distinct !DISubprogram(")
                                ? Optional.of(subprogram(node))
                                : Optional.empty())
                .orElse(line);
    }

    private String unit(String node) {
        Map<String, String> fields = new TreeMap<>(metadata.fields(node));
        fields.put("emissionKind", fields.getOrDefault("flags", "").contains("NoDebug") ? "NoDebug" : "LineTablesOnly");
        fields.keySet().removeAll(UNIT_LISTS);
        return spell(node, "DICompileUnit", fields);
    }

    private String subprogram(String node) {
        Map<String, String> fields = new TreeMap<>(metadata.fields(node));
        String linkage = fields.getOrDefault("spFlags", "").contains("LocalToUnit") ? "DISPFlagLocalToUnit | " : "";
        fields.keySet().retainAll(OF_A_FUNCTION);
        fields.put("scope", fields.getOrDefault("file", "null"));
        fields.put("type", "!DISubroutineType(types: !{})");
        fields.put("spFlags", linkage + "DISPFlagDefinition | DISPFlagOptimized");
        return spell(node, "DISubprogram", fields);
    }

    private static String spell(String node, String kind, Map<String, String> fields) {
        return fields.entrySet().stream()
                .map(field -> field.getKey() + ": " + field.getValue())
                .collect(Collectors.joining(", ", node + " = distinct !" + kind + "(", ")"));
    }

    private static Optional<String> nodeOf(String line) {
        return Optional.of(DEFINITION.matcher(line)).filter(Matcher::lookingAt).map(match -> match.group(1));
    }

    private static Set<String> reachable(List<String> lines) {
        Map<String, String> definitions = new HashMap<>();
        Deque<String> pending = new ArrayDeque<>();
        lines.forEach(
                line -> nodeOf(line).ifPresentOrElse(node -> definitions.put(node, line), () -> pending.add(line)));
        Set<String> used = new HashSet<>();
        while (!pending.isEmpty()) {
            REFERENCE
                    .matcher(pending.pop())
                    .results()
                    .map(MatchResult::group)
                    .filter(used::add)
                    .forEach(node -> pending.push(definitions.getOrDefault(node, "")));
        }
        return used;
    }
}
