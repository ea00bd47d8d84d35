package dev.loopwright.ir.nest;

import dev.loopwright.ir.Label;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.text.Demangler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints a nest as readable C. A value that is computed once and used once, right away, is written in its place. */
public final class PseudoC implements Node.Visitor<List<String>> {
    private static final Map<Opcode, String> INFIX = Map.ofEntries(
            Map.entry(Opcode.ADD, "+"),
            Map.entry(Opcode.FADD, "+"),
            Map.entry(Opcode.SUB, "-"),
            Map.entry(Opcode.FSUB, "-"),
            Map.entry(Opcode.MUL, "*"),
            Map.entry(Opcode.FMUL, "*"),
            Map.entry(Opcode.SDIV, "/"),
            Map.entry(Opcode.FDIV, "/"),
            Map.entry(Opcode.SREM, "%"),
            Map.entry(Opcode.SHL, "<<"),
            Map.entry(Opcode.ASHR, ">>"),
            Map.entry(Opcode.AND, "&"),
            Map.entry(Opcode.OR, "|"),
            Map.entry(Opcode.XOR, "^"));
    private static final int LONGEST_INLINED = 60;

    private final Notation notation;
    private final Map<Scalar, Integer> mentions = new HashMap<>();
    private final Map<Operand, String> inlined = new HashMap<>();

    private PseudoC(List<Node> nodes, List<Scalar> results, Notation notation) {
        this.notation = notation;
        for (Node node : Trees.all(nodes)) {
            node.assigned().ifPresent(this::mention);
            node.operands().forEach(operand -> Trees.scalarsIn(List.of(operand)).forEach(this::mention));
        }
        results.forEach(this::mention);
    }

    public static String print(Nest nest) {
        return print(nest, new Notation());
    }

    public static String print(Nest nest, Notation notation) {
        PseudoC printer = new PseudoC(nest.body(), nest.setting().results(), notation);
        List<String> body = printer.lines(nest.body());
        List<String> lines = new ArrayList<>();
        for (Assumption assumption : nest.assumptions()) {
            lines.add("assume(" + printer.notation.of(assumption.condition()) + "); // "
                    + assumption.kind().meaning());
        }
        lines.addAll(body);
        return String.join("\n", lines) + "\n";
    }

    /** An access as {@code a[i*n + j]}, in elements where its offset is whole elements. */
    public static String print(Access access, Notation notation) {
        Optional<Rows.Split> row = Rows.split(access.address());
        Polynomial offset = row.map(Rows.Split::column).orElse(access.offset());
        String base = row.map(each -> print(each.slot(), notation)).orElseGet(() -> notation.of(access.base()));
        return Lvalue.at(
                        base,
                        row.isPresent() ? Label.NONE : notation.labelOf(access.base()),
                        offset,
                        access.size(),
                        notation)
                .map(Lvalue::text)
                .orElseGet(() -> "*(" + access.type() + " *)((char *)" + base + " + " + notation.of(offset) + ")");
    }

    /** What the nest tests at run time, each with its meaning. */
    public static List<String> assumptions(Nest nest) {
        Notation notation = new Notation();
        Stream<Assumption> versioned =
                Trees.all(nest.body(), Node.Version.class).stream().flatMap(version -> version.assumptions().stream());
        Stream<String> rows = nest.setting().rows().tables().stream()
                .filter(Rows.Table::written)
                .map(table -> "no row of " + notation.of(table.firstSlot().base()) + " overlaps another row or array");
        return Stream.concat(
                        Stream.concat(nest.assumptions().stream(), versioned)
                                .filter(each -> Trees.symbolsOf(each.condition().operands())
                                        .noneMatch(Rows.PITCH::equals))
                                .map(each -> each.kind().meaning() + ": " + notation.of(each.condition())),
                        rows)
                .distinct()
                .toList();
    }

    private void mention(Scalar scalar) {
        mentions.merge(scalar, 1, Integer::sum);
    }

    private List<String> lines(List<Node> nodes) {
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            String expression = isUsedRightAway(nodes, i) ? expression(node) : "";
            if (!expression.isEmpty() && expression.length() <= LONGEST_INLINED) {
                boolean atomic = node instanceof Node.Load || expression.matches("[\\w.]+\\(.*");
                inlined.put(node.assigned().orElseThrow(), atomic ? expression : "(" + expression + ")");
            } else {
                lines.addAll(node.accept(this));
            }
        }
        return lines;
    }

    /** Whether only other temporaries are computed between this temporary and its one use. */
    private boolean isUsedRightAway(List<Node> nodes, int position) {
        if (!isTemporary(nodes.get(position))) {
            return false;
        }
        Scalar target = nodes.get(position).assigned().orElseThrow();
        for (Node later : nodes.subList(position + 1, nodes.size())) {
            if (later.operands().contains(target)) {
                return later.bodies().isEmpty();
            } else if (!isTemporary(later)) {
                return false;
            }
        }
        return false;
    }

    private boolean isTemporary(Node node) {
        return (node instanceof Node.Compute || node instanceof Node.Load)
                && mentions.getOrDefault(node.assigned().orElseThrow(), 0) == 2;
    }

    private String operand(Operand operand) {
        String expression = inlined.get(operand);
        return expression == null ? notation.of(operand) : expression;
    }

    private String expression(Node node) {
        return node instanceof Node.Compute compute
                ? expression(
                        compute.operation(),
                        compute.operands(),
                        compute.target().type())
                : print(((Node.Load) node).access(), notation);
    }

    private String expression(Operation operation, List<Operand> operands, Type type) {
        List<String> parts = operands.stream().map(this::operand).toList();
        String name = Demangler.of(operation.callee()).name().replaceFirst("^llvm\\.(\\w+).*", "$1");
        if (operation instanceof Operation.Simple simple) {
            if (INFIX.containsKey(simple.opcode())) {
                return parts.get(0) + " " + INFIX.get(simple.opcode()) + " " + parts.get(1);
            } else if (simple.opcode() == Opcode.SELECT) {
                return parts.get(0) + " ? " + parts.get(1) + " : " + parts.get(2);
            }
            name = simple.opcode() + (simple.opcode().form() == Opcode.Form.CAST ? "_" + type : "");
        } else if (operation instanceof Operation.Compare compare) {
            name = compare.comparison().toString();
        } else if (name.isEmpty()) {
            name = operation instanceof Operation.Verbatim verbatim ? verbatim.opcode() : "address";
        }
        return name + "(" + String.join(", ", parts) + ")";
    }

    private List<String> assignment(Node node, String expression) {
        return List.of(
                node.assigned().map(target -> notation.of(target) + " = ").orElse("") + expression + ";");
    }

    private List<String> block(String opening, List<Node> body, String closing) {
        List<String> lines = new ArrayList<>(List.of((opening + " {").strip()));
        lines(body).forEach(line -> lines.add("  " + line));
        lines.add(closing);
        return lines;
    }

    private List<String> fork(String opening, List<Node> first, List<Node> second) {
        List<String> lines = block(opening, first, "}");
        if (!second.isEmpty()) {
            lines.remove(lines.size() - 1);
            lines.addAll(block("} else", second, "}"));
        }
        return lines;
    }

    @Override
    public List<String> copy(Node.Copy node) {
        return assignment(node, operand(node.source()));
    }

    @Override
    public List<String> compute(Node.Compute node) {
        return assignment(node, expression(node));
    }

    @Override
    public List<String> load(Node.Load node) {
        return assignment(node, expression(node));
    }

    @Override
    public List<String> store(Node.Store node) {
        return List.of(print(node.access(), notation) + " = " + operand(node.value()) + ";");
    }

    @Override
    public List<String> opaque(Node.Opaque node) {
        return assignment(node, expression(node.operation(), node.operands(), Type.VOID));
    }

    @Override
    public List<String> branch(Node.If node) {
        return fork("if (" + notation.of(node.condition()) + ")", node.then(), node.otherwise());
    }

    @Override
    public List<String> loop(Node.Loop node) {
        String counter = notation.of(node.counter());
        String lanes = node.hints().isForThreads()
                ? " /* threads */"
                : node.hints().lanes().isPresent() ? " /* lanes */" : "";
        return block(
                "for (%s = %s; %s < %s; %s++)%s"
                        .formatted(
                                counter, notation.of(node.lower()), counter, notation.of(node.upper()), counter, lanes),
                node.body(),
                "}");
    }

    @Override
    public List<String> repeat(Node.Repeat node) {
        return block("do", node.body(), "} while (" + notation.of(node.again()) + ");");
    }

    @Override
    public List<String> version(Node.Version node) {
        String tests = node.assumptions().stream()
                .map(each -> notation.of(each.condition()))
                .collect(Collectors.joining(" && "));
        return fork("version (" + tests + ")", node.fast(), node.slow());
    }

    @Override
    public List<String> vectorLoop(Node.VectorLoop node) {
        List<String> lines = loop(node.effects());
        lines.set(0, "vector " + lines.get(0));
        return lines;
    }

    @Override
    public List<String> scratch(Node.Scratch node) {
        return block(
                "scratch (char " + notation.of(node.buffer()) + "[" + notation.of(node.needed()) + "])",
                node.body(),
                "}");
    }
}
