package dev.loopwright.ir.nest.text;

import dev.loopwright.ir.Local;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Reads the header and the statements of a nest. */
final class NestParser {
    private final Tokens tokens;
    private final ExpressionParser expressions;
    private final List<Local> shared;
    private final Scope scope = new Scope();
    private final Deque<List<Node>> bodies = new ArrayDeque<>();
    private final ValueBuilder values =
            new ValueBuilder(scope, node -> bodies.element().add(node));
    private final Set<Local> restricted = new LinkedHashSet<>();

    /** @param shared parameters to use in place of new ones of the same name and type */
    NestParser(String text, List<Local> shared) {
        this.tokens = new Tokens(text);
        this.expressions = new ExpressionParser(tokens);
        this.shared = shared;
    }

    NestText.Parsed parse() {
        SourceLocation location = tokens.peek().origin().location();
        tokens.expect("nest", "(");
        List<Local> parameters = tokens.listUntil(")", this::parameter);
        List<Token> results = new ArrayList<>();
        while (tokens.accept(results.isEmpty() ? "->" : ",")) {
            results.add(tokens.name());
        }
        bodies.push(new ArrayList<>());
        List<Condition> known = new ArrayList<>();
        List<Assumption> assumptions = new ArrayList<>();
        while (tokens.peek().is("known") || tokens.peek().is("assume")) {
            if (tokens.next().is("known")) {
                known.add(condition());
            } else {
                assumptions.add(assumption());
            }
            tokens.expect(";");
        }
        while (tokens.peek().kind() != Token.Kind.END) {
            statement();
        }
        Nest.Setting setting = new Nest.Setting(
                location,
                List.copyOf(known),
                List.of(),
                results.stream().map(scope::scalar).toList(),
                Map.of());
        return new NestText.Parsed(
                new Nest(setting, List.copyOf(assumptions), List.copyOf(bodies.pop())), parameters, restricted);
    }

    private Local parameter() {
        Scope.Declaration declaration = Scope.Declaration.parse(tokens);
        Local parameter = shared.stream()
                .filter(each ->
                        declaration.name().is(each.name()) && each.type().equals(declaration.type()))
                .findFirst()
                .orElseGet(() -> new Local(declaration.name().text(), declaration.type()));
        scope.declare(declaration, new Symbol.Parameter(parameter, false));
        if (declaration.restricted()) {
            restricted.add(parameter);
        }
        return parameter;
    }

    private Assumption assumption() {
        return new Assumption(tokens.oneOf(Assumption.Kind.values(), "a kind of assumption"), condition());
    }

    private Condition condition() {
        return values.condition(expressions.parse());
    }

    private Polynomial polynomial() {
        return values.polynomials().of(expressions.parse());
    }

    private void statement() {
        Origin origin = tokens.peek().origin();
        Optional<Node> construct = Optional.ofNullable(
                switch (tokens.peek().text()) {
                    case "for" -> loop();
                    case "vector" -> vectorLoop();
                    case "do" -> repeat(origin);
                    case "if" -> branch(origin);
                    case "version" -> version(origin);
                    case "scratch" -> scratch(origin);
                    default -> null;
                });
        construct.ifPresentOrElse(bodies.element()::add, this::simpleStatement);
    }

    private void simpleStatement() {
        if (tokens.accept("opaque")) {
            opaque(Optional.empty());
        } else if (TypeSyntax.isType(tokens.peek().text())) {
            Scalar target = scope.declareScalar(Scope.Declaration.parse(tokens));
            if (!tokens.peek().is(";")) {
                assignment(target);
            }
        } else if (tokens.peek(1).is("=")) {
            assignment(scope.scalar(tokens.name()));
        } else {
            store();
        }
        tokens.expect(";");
    }

    private void opaque(Optional<Scalar> target) {
        Node.Opaque.Effect effect =
                tokens.accept(".") ? tokens.oneOf(Node.Opaque.Effect.values(), "an effect") : Node.Opaque.Effect.ANY;
        values.opaque(target, expressions.parse(), effect);
    }

    private void assignment(Scalar target) {
        tokens.expect("=");
        if (tokens.accept("opaque")) {
            opaque(Optional.of(target));
        } else {
            values.assign(target, expressions.parse());
        }
    }

    private void store() {
        Token first = tokens.peek();
        Expression place = expressions.parse();
        if (place.form() != Expression.Form.ACCESS) {
            throw first.error("expected a statement, but found " + first);
        }
        tokens.expect("=");
        Access access = values.polynomials().access(place);
        Operand value = values.operand(expressions.parse(), access.type());
        bodies.element().add(new Node.Store(access, value, first.origin()));
    }

    private List<Node> block() {
        openBlock();
        return List.copyOf(bodies.pop());
    }

    /** Reads a block, and leaves it open to more statements. */
    private void openBlock() {
        bodies.push(new ArrayList<>());
        if (!tokens.accept("{")) {
            statement();
            return;
        }
        while (!tokens.accept("}")) {
            if (tokens.peek().kind() == Token.Kind.END) {
                throw tokens.unexpected("'}'");
            }
            statement();
        }
    }

    private List<Node> elseBlock() {
        return tokens.accept("else") ? block() : List.of();
    }

    private Node.Loop loop() {
        Origin origin = tokens.peek().origin();
        tokens.expect("for", "(");
        Token name = tokens.name();
        tokens.expect("=");
        Polynomial lower = polynomial();
        tokens.expect(";", name.text(), "<");
        Polynomial upper = polynomial();
        tokens.expect(";", name.text(), "++", ")");
        LoopHints hints = HintSyntax.parse(tokens);
        Symbol.Counter counter = scope.openCounter(name);
        List<Node> body = block();
        scope.close(name);
        return new Node.Loop(counter, lower, upper, body, hints, origin);
    }

    /** The scalar loop also serves as the code, so that the node can be lowered. */
    private Node vectorLoop() {
        tokens.expect("vector");
        OptionalInt mostLanes = tokens.peek().is("for") ? OptionalInt.empty() : OptionalInt.of(tokens.count());
        Node.Loop effects = loop();
        return new Node.VectorLoop(effects, List.of(effects), mostLanes);
    }

    private Node repeat(Origin origin) {
        tokens.expect("do");
        LoopHints hints = HintSyntax.parse(tokens);
        openBlock();
        SourceLocation exitTest = tokens.peek().origin().location();
        tokens.expect("while", "(");
        Operand again = values.operand(expressions.parse(), Type.I1);
        tokens.expect(")", ";");
        return new Node.Repeat(List.copyOf(bodies.pop()), again, hints, exitTest, origin);
    }

    private Node branch(Origin origin) {
        tokens.expect("if", "(");
        Condition condition = condition();
        tokens.expect(")");
        return new Node.If(condition, block(), elseBlock(), origin);
    }

    private Node version(Origin origin) {
        tokens.expect("version", "(");
        return new Node.Version(tokens.listUntil(")", this::assumption), block(), elseBlock(), origin);
    }

    /** {@code scratch (float *name, bytes, needed)}, where all bytes are needed unless it says otherwise. */
    private Node scratch(Origin origin) {
        tokens.expect("scratch", "(");
        Scope.Declaration declaration = Scope.Declaration.parse(tokens);
        tokens.expect(",");
        int bytes = tokens.count();
        Polynomial needed = tokens.accept(",") ? polynomial() : Polynomial.of(bytes);
        tokens.expect(")");
        Symbol.Buffer buffer = new Symbol.Buffer(declaration.name().text());
        scope.declare(declaration, buffer);
        List<Node> body = block();
        scope.close(declaration.name());
        return new Node.Scratch(buffer, bytes, needed, body, origin);
    }
}
