package dev.loopwright.ir.text;

import dev.loopwright.ir.Attributes;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.DataLayout;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.lower.LoopIds;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A file of IR. Its items stay slices of the text; only a function that is {@link #replace replaced} is printed anew. */
public final class IrModule {
    private static final String BYTE_ORDER_MARK = "\u00EF\u00BB\u00BF";
    private static final Pattern PURITY =
            Pattern.compile("memory|read(none|only)|writeonly|\\w*memonly|nosync|speculatable");
    private static final Pattern LIST = Pattern.compile("\\[(\\d+) x \\{ i32, ptr, ptr }] \\[");

    private static final Pattern LOOP_ID = Pattern.compile("!llvm\\.loop (!\\d+)");

    private final String text;
    private final MetadataTable metadata = new MetadataTable();
    private final AttributeGroups groups = new AttributeGroups();
    private final Map<String, Type> types = new HashMap<>();
    private final Map<String, Item> globals = new LinkedHashMap<>();
    private final Map<String, String> target = new HashMap<>();
    private final Set<String> pinned = new HashSet<>();
    private final Map<String, String> printed = new HashMap<>();
    private final GlobalTable table;
    private final Function.Context context;
    private final Machine machine;
    private final List<String> appended = new ArrayList<>();
    private boolean isImpure;

    /** Where the triple stands, or else an empty item where it would. */
    private Optional<Item> tripleItem = Optional.empty();

    private IrModule(String file, String text, Machine machine) {
        this.text = text;
        this.machine = machine;
        Map<String, Token> references = new LinkedHashMap<>();
        Item.split(text, new References(references, pinned)).forEach(this::register);
        references.values().forEach(this::requireDefined);
        this.table = new GlobalTable(
                text,
                globals,
                references.values().stream().map(Token::name).collect(Collectors.toSet()),
                groups,
                metadata.debugInfo(),
                this::function);
        this.context = new Function.Context(
                file, new DataLayout(target.getOrDefault("datalayout", ""), triple(), types), metadata, table);
    }

    /** @throws IrException if the top level is malformed */
    public static IrModule read(String file, byte[] bytes) {
        return read(file, bytes, Machine.AS_WRITTEN);
    }

    public static IrModule read(String file, byte[] bytes, Machine machine) {
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        if (text.startsWith("BC\u00C0\u00DE")) {
            throw new IrException(1, 1, "this is LLVM bitcode; write text with 'clang -S -emit-llvm' or 'llvm-dis'");
        }
        // LLVM rejects the mark that some editors add, so it is not written back.
        return new IrModule(
                file, text.startsWith(BYTE_ORDER_MARK) ? text.substring(BYTE_ORDER_MARK.length()) : text, machine);
    }

    /** Collects the globals and metadata nodes that are named, and the functions whose blocks are named elsewhere. */
    private static final class References implements BiConsumer<Token, Token> {
        private final Map<String, Token> references;
        private final Set<String> pinned;
        private boolean pinning;

        References(Map<String, Token> references, Set<String> pinned) {
            this.references = references;
            this.pinned = pinned;
        }

        @Override
        public void accept(Token token, Token next) {
            pinning |= token.is("blockaddress") || token.is("uselistorder_bb");
            if (token.kind() == Token.Kind.GLOBAL && token.text().startsWith("@")) {
                references.putIfAbsent(token.text(), token);
                if (pinning) {
                    pinned.add(token.name());
                }
                pinning = false;
            } else if (token.kind() == Token.Kind.METADATA && Spellings.isNumber(token.name())) {
                references.putIfAbsent(token.text(), token);
            }
        }
    }

    private void requireDefined(Token reference) {
        // Since LLVM 21 an intrinsic needs no declaration.
        boolean defined = reference.kind() == Token.Kind.METADATA
                ? metadata.has(reference.text())
                : globals.containsKey(reference.name()) || reference.name().startsWith("llvm.");
        if (!defined) {
            throw reference.error("'" + Spellings.readable(reference.text()) + "' is used, but never defined");
        }
    }

    private void register(Item item) {
        Token first = item.first();
        tripleItem = tripleItem.or(() -> Optional.of(new Item(first, first.start())));
        if (first.kind() == Token.Kind.METADATA) {
            metadata.define(first, text.substring(text.indexOf('=', first.end()) + 1, item.end()));
        } else if (first.is("attributes")) {
            groups.define(item.tokens(text));
        } else if (first.is("target")) {
            Cursor in = new Cursor(item.tokens(text));
            target.put(in.peek(1).text(), Spellings.readable(in.peek(3).text()));
            tripleItem = in.peek(1).is("triple") ? Optional.of(item) : tripleItem;
        } else if (first.kind() == Token.Kind.LOCAL) {
            types.put("%" + first.name(), typeDefinition(new Cursor(item.tokens(text))));
        } else if (first.is("define") || first.is("declare") || first.text().startsWith("@")) {
            Lexer lexer = new Lexer(text, first, item.end());
            Token name = lexer.next();
            while (name.kind() != Token.Kind.GLOBAL && name.kind() != Token.Kind.END) {
                name = lexer.next();
            }
            if (name.kind() == Token.Kind.END) {
                throw first.error("expected a function's name and parameters");
            }
            if (globals.put(name.name(), item) != null) {
                throw name.error("'" + Spellings.readable(name.text()) + "' is defined twice");
            }
        }
    }

    private static Type typeDefinition(Cursor in) {
        in.take();
        in.take();
        in.expect("type");
        try {
            return TypeReader.whole(in);
        } catch (Unfamiliar e) {
            return Type.UNKNOWN;
        }
    }

    /** Whether each loop that has metadata forbids unrolling, as with {@code -O1} and {@code -fno-unroll-loops}. */
    public boolean bansUnrollingEverywhere() {
        return text.contains(LoopIds.UNROLL_DISABLE)
                && LOOP_ID.matcher(text)
                        .results()
                        .map(match -> match.group(1))
                        .filter(metadata::has)
                        .allMatch(id -> metadata.operands(id).stream()
                                .anyMatch(hint -> LoopIds.nameOf(metadata, hint).equals(LoopIds.UNROLL_DISABLE)));
    }

    /** Empty if the file names none. */
    public String triple() {
        return machine.triple().isEmpty() ? target.getOrDefault("triple", "") : machine.triple();
    }

    /** The major version of the LLVM that wrote the file. Empty unless that was a clang or a flang. */
    public OptionalInt llvmRelease() {
        return metadata.llvmRelease();
    }

    /** The functions that have a body, in the file's order. */
    public List<String> functionNames() {
        return globals.entrySet().stream()
                .filter(global -> global.getValue().first().is("define"))
                .map(Map.Entry::getKey)
                .toList();
    }

    /**
     * Reads and verifies a function as the file has it. Each call returns a new copy.
     *
     * @throws IrException if it is malformed
     */
    public Function function(String name) {
        Header header = header(name);
        Scope scope = new Scope();
        List<Local> arguments = new ArrayList<>();
        List<Attributes> attributes = new ArrayList<>();
        int number = 0;
        for (Cursor parameter : header.parameters()) {
            if (parameter.peek().is("...")) {
                continue;
            }
            Type type = Header.typeOf(parameter);
            Token last = parameter.peek();
            for (int i = 0; parameter.peek(i).kind() != Token.Kind.END; i++) {
                last = parameter.peek(i);
            }
            String argumentName = last.kind() == Token.Kind.LOCAL ? last.name() : Integer.toString(number);
            number = Spellings.isNumber(argumentName) ? Integer.parseInt(argumentName) + 1 : number;
            Local argument = scope.defineLocal(argumentName, last);
            argument.setType(type);
            arguments.add(argument);
            attributes.add(AttributeReader.read(parameter, Map.of()));
        }
        List<Token> tokens = header.tokens();
        BodyReader body = new BodyReader(scope, types.keySet(), number);
        List<Block> blocks =
                body.read(tokens.subList(header.body() + 1, tokens.size() - 1), tokens.get(tokens.size() - 1));
        Function function = new Function(
                context,
                new Function.Signature(
                        name,
                        arguments,
                        attributes,
                        header.functionAttributes(groups.parsed()),
                        tokens.get(0).line()),
                blocks,
                pinned.contains(name) ? Optional.of("a block whose address is taken") : body.obstacle());
        machine.changesTo(function.attributes()).forEach(function::setAttribute);
        if (function.obstacle().isEmpty()) {
            Verifier.verify(function);
        }
        return function;
    }

    private Header header(String name) {
        return Header.of(Objects.requireNonNull(globals.get(name)).tokens(text));
    }

    /** Has the output hold this version of a function. */
    public void replace(Function function) {
        Header header = header(function.name());
        String opening = function.changedAttributes().isEmpty() && !isImpure
                ? new Cursor(header.tokens().subList(0, header.body())).rest()
                : opening(header, function.changedAttributes());
        HelperPrinter helpers = new HelperPrinter(header, function, groups, metadata, types.keySet());
        printed.put(
                function.name(),
                opening + " {\n" + FunctionPrinter.body(function, types.keySet()) + "}"
                        + function.helpers().stream().map(helpers::print).collect(Collectors.joining()));
    }

    private String opening(Header header, Map<String, String> changes) {
        return groups.header(
                header, changes, name -> !isImpure || !PURITY.matcher(name).matches());
    }

    /** For a module in which any function may come to write to memory of ours. */
    public void dropPromisesOfPurity() {
        isImpure = true;
    }

    public int pointerBits() {
        return context.layout().pointerBits();
    }

    /** Whether the output declares or defines the name. */
    public boolean has(String global) {
        return globals.containsKey(global) || table.hasAdded(global);
    }

    public boolean newCodeCalls(String function) {
        return printed.values().stream().anyMatch(code -> code.contains("@" + function + "("));
    }

    /** Adds definitions, as text. */
    public void append(String definitions) {
        appended.add(definitions);
    }

    /** Adds a function to a list such as {@code llvm.global_ctors}. */
    public void enlist(String list, String function) {
        String entry = "{ i32, ptr, ptr } { i32 65535, ptr @" + function + ", ptr null }";
        Optional<Matcher> old = Optional.ofNullable(globals.get(list))
                .map(item -> LIST.matcher(text.substring(item.first().start(), item.end())))
                .filter(Matcher::find);
        String start = "@%s = appending global [1 x { i32, ptr, ptr }] [%s]".formatted(list, entry);
        if (globals.containsKey(list)) {
            printed.put(
                    list,
                    old.map(others -> others.replaceFirst("[%d x { i32, ptr, ptr }] [%s, "
                                    .formatted(Integer.parseInt(others.group(1)) + 1, entry)))
                            .orElse(start));
        } else {
            appended.add(start);
        }
    }

    public byte[] print() {
        String newline = text.contains("\r\n") ? "\r\n" : "\n";
        Map<Item, String> replacements = replacements();
        StringBuilder out = new StringBuilder(text.length());
        int copied = 0;
        for (Map.Entry<Item, String> replacement : replacements.entrySet()) {
            out.append(text, copied, replacement.getKey().first().start())
                    .append(replacement.getValue().replace("\n", newline));
            copied = replacement.getKey().end();
        }
        // After the summary for ThinLTO, LLVM reads no more metadata with named fields.
        int summary = text.indexOf("\n^", copied) + 1;
        int end = summary > 0 ? summary : text.length();
        out.append(text, copied, end);
        if (!replacements.isEmpty()) {
            out.append(text.startsWith("\n", end - 1) ? "" : newline);
            Stream.of(table.added(), appended, groups.added(), metadata.added())
                    .flatMap(Collection::stream)
                    .forEach(line -> out.append(line).append(newline));
        }
        String whole = out.append(text, end, text.length()).toString();
        return (metadata.debugInfo().isOnlyForNames() ? new DebugReduction(metadata).apply(whole) : whole)
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    /** The stretches of the text that the output spells anew, in their order. */
    private Map<Item, String> replacements() {
        Map<Item, String> all = new TreeMap<>(
                Comparator.<Item>comparingInt(item -> item.first().start()).thenComparingInt(Item::end));
        tripleItem
                .filter(unused -> !machine.triple().isEmpty())
                .ifPresent(item -> all.put(
                        item,
                        "target triple = \"" + machine.triple() + "\""
                                + (item.end() == item.first().start() ? "\n" : "")));
        globals.forEach((name, item) -> {
            if (printed.containsKey(name)) {
                all.put(item, printed.get(name));
            } else if (item.first().is("define")
                    && (isImpure || !machine.changesTo(Attributes.NONE).isEmpty())) {
                Header header = header(name);
                Item opening = new Item(
                        item.first(), header.tokens().get(header.body()).start());
                all.put(opening, opening(header, machine.changesTo(header.functionAttributes(groups.parsed()))) + " ");
            }
        });
        return all;
    }
}
