package dev.loopwright.ir.text;

import dev.loopwright.ir.Attributes;
import dev.loopwright.ir.DebugInfo;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Globals;
import dev.loopwright.ir.Label;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The variables and functions of a file, read when asked for, and the declarations added to it. */
final class GlobalTable implements Globals {
    private static final Pattern DESCRIBED = Pattern.compile(", !dbg (!\\d+)");

    private final String text;
    private final Map<String, Item> items;
    private final Set<String> named;
    private final AttributeGroups groups;
    private final DebugInfo debugInfo;
    private final Map<String, Label> labels = new HashMap<>();
    private final java.util.function.Function<String, Function> reader;
    private final Map<String, Set<String>> words = new HashMap<>();
    private final Map<String, Attributes> attributes = new HashMap<>();
    private final Map<String, Optional<List<Type>>> parameters = new HashMap<>();
    private final Set<String> reserved = new HashSet<>();
    private final Map<String, String> constants = new HashMap<>();
    private final Map<String, String> added = new LinkedHashMap<>();

    GlobalTable(
            String text,
            Map<String, Item> items,
            Set<String> named,
            AttributeGroups groups,
            DebugInfo debugInfo,
            java.util.function.Function<String, Function> reader) {
        this.text = text;
        this.items = items;
        this.named = named;
        this.groups = groups;
        this.debugInfo = debugInfo;
        this.reader = reader;
    }

    Collection<String> added() {
        return added.values();
    }

    /** The words between a variable's name and its type. */
    private Set<String> wordsOf(String name) {
        return words.computeIfAbsent(name, key -> {
            Set<String> found = new HashSet<>();
            Item item = items.get(name);
            if (item != null && item.first().kind() == Token.Kind.GLOBAL) {
                Lexer lexer = new Lexer(text, item.first(), item.end());
                for (Token token = lexer.next();
                        token.kind() != Token.Kind.END && !TypeReader.startsType(token);
                        token = lexer.next()) {
                    found.add(token.text());
                }
            }
            return found;
        });
    }

    @Override
    public boolean isDistinctObject(String name) {
        return wordsOf(name).contains("global") || isConstant(name);
    }

    @Override
    public boolean isConstant(String name) {
        return wordsOf(name).contains("constant");
    }

    @Override
    public boolean isThreadLocal(String name) {
        return wordsOf(name).contains("thread_local");
    }

    private Optional<Header> header(String name) {
        return Optional.ofNullable(items.get(name))
                .filter(item -> item.first().kind() == Token.Kind.WORD)
                .map(item -> Header.of(item.tokens(text)));
    }

    @Override
    public Attributes attributesOf(Operation.Call call) {
        return attributes
                .computeIfAbsent(
                        call.callee(),
                        name -> header(name)
                                .map(header -> header.functionAttributes(groups.parsed()))
                                .orElse(Attributes.NONE))
                .plus(AttributeReader.read(new Cursor(new Lexer(call.suffix()).all()), groups.parsed()));
    }

    @Override
    public Optional<Function> definition(String name) {
        return header(name)
                .filter(header -> header.tokens().get(0).is("define") && !header.isReplaceable())
                .map(header -> reader.apply(name));
    }

    @Override
    public Optional<List<Type>> parametersOf(String name) {
        return parameters.computeIfAbsent(name, unused -> header(name).flatMap(Header::parameterTypes));
    }

    @Override
    public void declare(String name, Type result, List<Type> types) {
        // LLVM infers an undeclared intrinsic from each call, and a declaration might not suit the file's own calls.
        if (!named.contains(name)) {
            parameters.put(name, Optional.of(types));
            added.putIfAbsent(
                    name,
                    types.stream()
                            .map(Type::toString)
                            .collect(Collectors.joining(", ", "declare " + result + " @" + name + "(", ")")));
        }
    }

    @Override
    public String reserve(String stem) {
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> stem + number)
                .filter(name -> !items.containsKey(name) && reserved.add(name))
                .findFirst()
                .orElseThrow();
    }

    @Override
    public boolean isDefined(String name) {
        return header(name)
                .filter(header -> header.tokens().get(0).is("define"))
                .isPresent();
    }

    @Override
    public String addConstant(String initializer) {
        String name = constants.computeIfAbsent(initializer, unused -> reserve("loopwright.table"));
        added.put(name, "@" + name + " = private unnamed_addr constant " + initializer);
        return name;
    }

    @Override
    public List<Value> pointersIn(String name) {
        if (!isConstant(name) || Collections.disjoint(wordsOf(name), Set.of("private", "internal"))) {
            return List.of();
        }
        Cursor in = new Cursor(Objects.requireNonNull(items.get(name)).tokens(text));
        while (!in.atEnd() && !TypeReader.startsType(in.peek())) {
            in.skip();
        }
        try {
            return TypeReader.whole(in) instanceof Type.Array array
                            && array.element().equals(Type.PTR)
                            && in.peek().is("[")
                    ? in.list().stream()
                            .map(new ValueReader(new Scope())::typed)
                            .toList()
                    : List.of();
        } catch (Unfamiliar e) {
            return List.of();
        }
    }

    @Override
    public Label labelOf(String name) {
        return labels.computeIfAbsent(
                name,
                unused -> Optional.ofNullable(items.get(name))
                        .filter(item -> item.first().kind() == Token.Kind.GLOBAL)
                        .map(item -> DESCRIBED.matcher(text).region(item.first().start(), item.end()))
                        .filter(Matcher::find)
                        .flatMap(node -> debugInfo.variable(node.group(1)))
                        .map(variable -> Label.ofObject(variable.text(), variable.type()))
                        .orElseGet(() -> Spellings.labelOfGlobal(name)));
    }

    boolean hasAdded(String name) {
        return added.containsKey(name);
    }
}
