package dev.loopwright.ir.nest.text;

import static java.util.stream.Collectors.joining;

import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.List;
import java.util.Locale;

/** Writes a nest. Each visit returns the text of one node, without a line break at its end. */
final class NestPrinter implements Node.Visitor<String> {
    private static final int INDENT = 2;

    private final Nest nest;
    private final Names names;
    private final Folding folding;
    private final ExpressionPrinter expressions;
    private final PolynomialPrinter polynomials;

    NestPrinter(Nest nest) {
        this.nest = nest;
        this.names = new Names(nest);
        this.folding = new Folding(nest);
        this.expressions = new ExpressionPrinter(names, folding);
        this.polynomials = expressions.polynomials();
    }

    String print() {
        // The header comes last, since it declares what the rest turns out to name.
        StringBuilder preamble = new StringBuilder();
        nest.setting().known().forEach(each -> preamble.append("known " + expressions.of(each) + ";\n"));
        nest.assumptions().forEach(each -> preamble.append("assume " + assumption(each) + ";\n"));
        String body = lines(nest.body());
        String results = nest.setting().results().stream().map(names::read).collect(joining(", "));
        names.earlyDeclarations().forEach(each -> preamble.append(each + ";\n"));
        return "nest (" + String.join(", ", names.parameterDeclarations()) + ")"
                + (results.isEmpty() ? "" : " -> " + results) + "\n" + preamble + body;
    }

    private String assumption(Assumption assumption) {
        return assumption.kind() + " " + expressions.of(assumption.condition());
    }

    private String lines(List<Node> nodes) {
        return nodes.stream()
                .filter(node -> !folding.isFolded(node))
                .map(node -> node.accept(this) + "\n")
                .collect(joining());
    }

    private String block(List<Node> nodes) {
        return " {\n" + lines(nodes).indent(INDENT) + "}";
    }

    private String arms(List<Node> first, List<Node> second) {
        return block(first) + (second.isEmpty() ? "" : " else" + block(second));
    }

    private String assignment(Scalar target, String value) {
        return names.assigned(target) + " = " + value + ";";
    }

    @Override
    public String copy(Node.Copy node) {
        return assignment(node.target(), expressions.of(node.source()));
    }

    @Override
    public String compute(Node.Compute node) {
        return assignment(node.target(), expressions.valueOf(node, 0));
    }

    @Override
    public String load(Node.Load node) {
        return assignment(node.target(), expressions.valueOf(node, 0));
    }

    @Override
    public String store(Node.Store node) {
        return polynomials.of(node.access()) + " = " + expressions.of(node.value()) + ";";
    }

    @Override
    public String opaque(Node.Opaque node) {
        String effect = node.effect() == Node.Opaque.Effect.ANY
                ? ""
                : "." + node.effect().name().toLowerCase(Locale.ROOT);
        String call = "opaque" + effect + " " + expressions.call(node.operation(), node);
        return node.assigned().map(target -> assignment(target, call)).orElse(call + ";");
    }

    @Override
    public String branch(Node.If node) {
        return "if (" + expressions.of(node.condition()) + ")" + arms(node.then(), node.otherwise());
    }

    @Override
    public String loop(Node.Loop node) {
        String counter = names.of(node.counter());
        return "for (" + counter + " = " + polynomials.of(node.lower()) + "; " + counter + " < "
                + polynomials.of(node.upper()) + "; " + counter + "++)" + HintSyntax.print(node.hints())
                + block(node.body());
    }

    @Override
    public String repeat(Node.Repeat node) {
        return "do" + HintSyntax.print(node.hints()) + block(node.body()) + " while (" + expressions.of(node.again())
                + ");";
    }

    @Override
    public String version(Node.Version node) {
        return node.assumptions().stream().map(this::assumption).collect(joining(", ", "version (", ")"))
                + arms(node.fast(), node.slow());
    }

    @Override
    public String vectorLoop(Node.VectorLoop node) {
        return "vector " + (node.mostLanes().isPresent() ? node.mostLanes().getAsInt() + " " : "")
                + loop(node.effects());
    }

    @Override
    public String scratch(Node.Scratch node) {
        String needed = node.needed().is(node.bytes()) ? "" : ", " + polynomials.of(node.needed());
        return "scratch (" + names.declaration(node.buffer()) + ", " + node.bytes() + needed + ")" + block(node.body());
    }
}
