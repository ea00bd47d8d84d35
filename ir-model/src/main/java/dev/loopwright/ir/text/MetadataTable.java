package dev.loopwright.ir.text;

import dev.loopwright.ir.DebugInfo;
import dev.loopwright.ir.Metadata;
import dev.loopwright.ir.SourceLocation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The numbered metadata nodes of a file, read when asked for, and those added to it. */
final class MetadataTable implements Metadata {
    /** A place in the code of Rust's or C++'s library says less than the user's call of it. */
    private static final Pattern STANDARD_LIBRARY =
            Pattern.compile("^\"(/rustc/|library/(core|alloc|std)/)|include/.*c\\+\\+/");

    private static final String PRODUCERS = "!llvm.ident";
    static final String UNITS = "!llvm.dbg.cu";
    private static final Pattern RELEASE = Pattern.compile("[cf]lang version (\\d{1,3})\\.");
    private static final int DEEPEST_INLINING = 64;

    private final Map<String, String> definitions = new HashMap<>();
    private final Map<String, String> tuples = new HashMap<>();
    private final Map<String, Optional<SourceLocation>> locations = new HashMap<>();
    private final Map<String, String> filesOfScopes = new HashMap<>();
    private final List<String> added = new ArrayList<>();
    private final DebugNodes debugNodes = new DebugNodes(this);
    private long next;

    void define(Token name, String definition) {
        if (Spellings.isNumber(name.name())) {
            next = Math.max(next, Long.parseLong(name.name()) + 1);
            if (definitions.put(name.text(), definition) != null) {
                throw name.error("'" + name.text() + "' is defined twice");
            }
        } else if (name.text().equals(PRODUCERS) || name.text().equals(UNITS)) {
            definitions.put(name.text(), definition);
        }
    }

    /** The newest release of clang or flang that is named as a producer of the file. */
    OptionalInt llvmRelease() {
        return producers()
                .flatMap(producer -> RELEASE.matcher(producer).results())
                .mapToInt(release -> Integer.parseInt(release.group(1)))
                .max();
    }

    Stream<String> producers() {
        return operands(PRODUCERS).stream().flatMap(producer -> operands(producer).stream());
    }

    static boolean isOfStandardLibrary(String file) {
        return STANDARD_LIBRARY.matcher(file).find();
    }

    @Override
    public DebugInfo debugInfo() {
        return debugNodes;
    }

    boolean has(String node) {
        return definitions.containsKey(node);
    }

    List<String> added() {
        return added;
    }

    private Cursor open(String node) {
        Cursor in = new Cursor(new Lexer(definitions.getOrDefault(node, node)).all());
        in.accept("distinct");
        return in;
    }

    @Override
    public List<String> operands(String node) {
        Cursor in = open(node);
        return in.accept("!") && in.peek().is("{")
                ? in.list().stream().map(Cursor::rest).toList()
                : List.of();
    }

    Map<String, String> fields(@Nullable String node) {
        Map<String, String> fields = new HashMap<>();
        Cursor in = open(node == null ? "" : node);
        if (in.take().kind() == Token.Kind.METADATA && in.peek().is("(")) {
            for (Cursor field : in.list()) {
                String name = field.take().text();
                if (field.accept(":")) {
                    fields.put(name, field.rest());
                }
            }
        }
        return fields;
    }

    @Override
    public Optional<SourceLocation> location(String node) {
        return locations.computeIfAbsent(node, unused -> locate(node, 0));
    }

    private Optional<SourceLocation> locate(String node, int depth) {
        Map<String, String> place = fields(node);
        String file = filesOfScopes.computeIfAbsent(place.getOrDefault("scope", ""), this::fileOf);
        int line = number(place.getOrDefault("line", ""));
        String caller = place.get("inlinedAt");
        if (caller != null && depth < DEEPEST_INLINING && (file == null || isOfStandardLibrary(file))) {
            return locate(caller, depth + 1);
        }
        return file == null || line == 0
                ? Optional.empty()
                : Optional.of(new SourceLocation(file, line, number(place.getOrDefault("column", ""))));
    }

    /** Relative to where the compiler ran, or absolute. Clang cuts from an absolute name what it shares with that place. */
    private @Nullable String fileOf(String scope) {
        Map<String, String> file = fields(fields(scope).get("file"));
        Map<String, String> function = fields(scope);
        for (int depth = 0;
                depth < DEEPEST_INLINING && !function.containsKey("unit") && function.containsKey("scope");
                depth++) {
            function = fields(function.get("scope"));
        }
        if (!file.containsKey("filename")) {
            return null;
        }
        String name = Spellings.readable(file.get("filename"));
        String folder = file.getOrDefault("directory", "\"\"");
        String start = fields(fields(function.get("unit")).get("file")).getOrDefault("directory", folder);
        return folder.equals(start) || !folder.startsWith("\"/") || name.startsWith("/")
                ? name
                : Spellings.readable(folder) + "/" + name;
    }

    /** The same name and place, for a function that only this file knows. */
    String subprogramLike(String original) {
        Map<String, String> fields = fields(original);
        String kept = Stream.of("name", "file", "line", "type", "scopeLine", "unit")
                .filter(fields::containsKey)
                .map(name -> name + ": " + fields.get(name) + ", ")
                .collect(Collectors.joining());
        return add("distinct !DISubprogram(" + kept
                + "flags: DIFlagArtificial, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized)");
    }

    /** The same file, line and column in another subprogram. Any node but a location is returned as it is. */
    String relocated(String node, String subprogram) {
        Map<String, String> place = fields(node);
        if (!place.containsKey("scope")) {
            return node;
        }
        String file = fields(place.get("scope")).get("file");
        String scope = file == null
                ? subprogram
                : tuples.computeIfAbsent(
                        "!DILexicalBlockFile(scope: " + subprogram + ", file: " + file + ", discriminator: 0)",
                        this::add);
        return add("!DILocation(line: %s, column: %s, scope: %s)"
                .formatted(place.getOrDefault("line", "0"), place.getOrDefault("column", "0"), scope));
    }

    private static int number(String text) {
        return Spellings.isNumber(text) ? Integer.parseInt(text) : 0;
    }

    @Override
    public String tuple(List<String> operands) {
        return tuples.computeIfAbsent(spell(operands), this::add);
    }

    @Override
    public String distinct(List<String> operands) {
        return add("distinct " + spell(operands));
    }

    @Override
    public String selfReferring(List<String> operands) {
        return distinct(Stream.concat(Stream.of("!" + next), operands.stream()).toList());
    }

    private static String spell(List<String> operands) {
        return "!{" + String.join(", ", operands) + "}";
    }

    private String add(String definition) {
        String node = "!" + next++;
        definitions.put(node, definition);
        added.add(node + " = " + definition);
        return node;
    }
}
