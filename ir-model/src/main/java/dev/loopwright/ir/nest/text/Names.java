package dev.loopwright.ir.nest.text;

import dev.loopwright.ir.Local;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives each parameter, scalar, counter and buffer of a nest a name of its own, and declares it. */
final class Names {
    private static final Set<String> KEYWORDS = Set.of(
            "assume",
            "do",
            "else",
            "for",
            "if",
            "known",
            "opaque",
            "restrict",
            "scratch",
            "unsigned",
            "vector",
            "version",
            "while");

    private final Map<Object, String> names = new HashMap<>();
    private final Set<String> taken = new HashSet<>(KEYWORDS);
    private final Map<Object, Type> elements = new HashMap<>();
    private final Set<Value> parameters = new LinkedHashSet<>();
    private final Set<Scalar> declared = new HashSet<>();
    private final Set<Scalar> readFirst = new HashSet<>();

    /** A pointer is declared with the type of the first access through it. */
    Names(Nest nest) {
        Trees.all(nest.body(), Node.Memory.class)
                .forEach(node -> elements.putIfAbsent(
                        ownerOf(node.access().base()), node.access().type()));
    }

    private static Object ownerOf(Symbol symbol) {
        if (symbol instanceof Symbol.Parameter parameter) {
            return parameter.value();
        }
        return symbol instanceof Symbol.Variable variable ? variable.scalar() : symbol;
    }

    boolean hasElements(Symbol base, Type type) {
        return type.equals(elements.get(ownerOf(base)));
    }

    String of(Symbol.Counter counter) {
        return name(counter, counter.name());
    }

    String of(Symbol.Buffer buffer) {
        return name(buffer, buffer.name());
    }

    String of(Value parameter) {
        parameters.add(parameter);
        return name(
                parameter,
                parameter instanceof Local local
                        ? local.name()
                        : parameter instanceof Value.Global global ? global.name() : "constant");
    }

    String read(Scalar scalar) {
        if (declared.add(scalar)) {
            readFirst.add(scalar);
        }
        return name(scalar, scalar.name());
    }

    /** The left side of an assignment, which declares the scalar if nothing has yet. */
    String assigned(Scalar scalar) {
        return declared.add(scalar) ? declaration(scalar) : read(scalar);
    }

    String declaration(Symbol.Buffer buffer) {
        return declaration(buffer, Type.PTR, of(buffer));
    }

    private String declaration(Scalar scalar) {
        return declaration(scalar, scalar.type(), name(scalar, scalar.name()));
    }

    private String declaration(Object owner, Type type, String name) {
        Type element = elements.get(owner);
        return element == null ? TypeSyntax.print(type) + " " + name : TypeSyntax.print(element) + " *" + name;
    }

    /** Those that were named so far, in the order of their definitions. */
    List<String> parameterDeclarations() {
        return List.copyOf(parameters).stream()
                .sorted(Comparator.comparingLong(each -> each instanceof Local local ? local.serial() : 0))
                .map(each -> declaration(each, each.type(), of(each)))
                .toList();
    }

    /** Of the scalars that the text reads before it assigns them. */
    List<String> earlyDeclarations() {
        return readFirst.stream().map(this::declaration).sorted().toList();
    }

    private String name(Object owner, String hint) {
        return names.computeIfAbsent(owner, unused -> {
            String word = hint.replaceAll("\\W", "_");
            String stem = word.matches("[A-Za-z_].*") ? word : "t" + word;
            String name = stem;
            for (int suffix = 2; TypeSyntax.isType(name) || !taken.add(name); suffix++) {
                name = stem + "_" + suffix;
            }
            return name;
        });
    }
}
