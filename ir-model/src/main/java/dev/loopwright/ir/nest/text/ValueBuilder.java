package dev.loopwright.ir.nest.text;

import dev.loopwright.ir.Flags;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Breaks expressions into loads and computations, from left to right. */
final class ValueBuilder {
    private final Scope scope;
    private final Consumer<Node> out;
    private final PolynomialBuilder polynomials;

    ValueBuilder(Scope scope, Consumer<Node> out) {
        this.scope = scope;
        this.out = out;
        this.polynomials = new PolynomialBuilder(
                scope, part -> temporary(part, typeOf(part).orElse(Type.I64)));
    }

    PolynomialBuilder polynomials() {
        return polynomials;
    }

    Condition condition(Expression test) {
        boolean negated = test.form() == Expression.Form.NOT;
        return polynomials
                .condition(test)
                .orElseGet(() -> new Condition.Truth(operand(negated ? test.part(0) : test, Type.I1), !negated));
    }

    void assign(Scalar target, Expression value) {
        requireType(value, target.type());
        Origin origin = value.token().origin();
        if (isOperand(value)) {
            out.accept(new Node.Copy(target, operand(value, target.type()), origin));
        } else if (value.form() == Expression.Form.ACCESS) {
            out.accept(new Node.Load(target, polynomials.access(value), origin));
        } else {
            out.accept(
                    new Node.Compute(target, operation(value, target.type()), operands(value, target.type()), origin));
        }
    }

    void opaque(Optional<Scalar> target, Expression call, Node.Opaque.Effect effect) {
        if (call.form() != Expression.Form.CALL) {
            throw call.token().error("expected a call after 'opaque'");
        }
        Type type = target.map(Scalar::type).orElse(Type.VOID);
        out.accept(new Node.Opaque(
                target,
                operation(call, type),
                operands(call, type),
                call.token().origin(),
                effect));
    }

    Operand operand(Expression value, Type type) {
        requireType(value, type);
        if (!isOperand(value)) {
            return temporary(value, type);
        }
        boolean cast = value.form() == Expression.Form.CAST;
        Expression bare = cast ? value.part(0) : value;
        if (bare.isLiteral()) {
            return Operand.of(literal(bare, type));
        }
        Symbol named = value.form() == Expression.Form.NAME ? scope.symbol(value.token()) : null;
        if (named instanceof Symbol.Variable variable) {
            return variable.scalar();
        } else if (named instanceof Symbol.Parameter parameter) {
            return Operand.of(parameter.value());
        } else if (!(type instanceof Type.Int || type instanceof Type.Pointer)) {
            throw value.token()
                    .error("an integer cannot stand for a " + type + "; convert it, as with sitofp<" + type + ">(...)");
        }
        return new Operand.Index(polynomials.of(bare), type);
    }

    private Scalar temporary(Expression value, Type type) {
        Scalar scalar = new Scalar("t", type);
        assign(scalar, value);
        return scalar;
    }

    private boolean isOperand(Expression value) {
        return value.form() == Expression.Form.NAME
                || value.form() == Expression.Form.CAST
                || value.isLiteral()
                || isIndex(value);
    }

    /** Arithmetic on counters and integer parameters needs no statement. */
    private boolean isIndex(Expression value) {
        return polynomials.isPolynomial(value, symbol -> !(symbol instanceof Symbol.Variable) && !symbol.isPointer());
    }

    private static Value literal(Expression literal, Type type) {
        boolean negative = literal.form() == Expression.Form.NEGATION;
        Token token = negative ? literal.part(0).token() : literal.token();
        String number = (negative ? "-" : "") + token.text();
        if (token.kind() == Token.Kind.QUOTED && !negative) {
            return new Value.Literal(type, token.unquoted());
        } else if (token.kind() != Token.Kind.QUOTED && type instanceof Type.Floating) {
            return TypeSyntax.floating(type, Double.parseDouble(number));
        } else if (token.kind() == Token.Kind.INTEGER && type instanceof Type.Int integer) {
            return Value.of(integer, new BigInteger(number).longValue());
        }
        throw token.error(number + " is no constant of type " + type);
    }

    private void requireType(Expression value, Type expected) {
        Type actual = typeOf(value).orElse(expected);
        if (!actual.equals(expected)) {
            throw value.token().error("expected a value of type " + expected + ", but found one of type " + actual);
        }
    }

    /** Empty where the surroundings decide, as for a literal or a counter. */
    private Optional<Type> typeOf(Expression value) {
        return switch (value.form()) {
            case NAME ->
                Optional.of(scope.symbol(value.token()))
                        .filter(symbol -> !(symbol instanceof Symbol.Counter))
                        .map(Symbol::type);
            case LITERAL, UNSIGNED -> Optional.empty();
            case CAST -> value.type();
            case ACCESS -> value.type().or(() -> Optional.of(scope.element(value.token())));
            case NOT -> Optional.of(Type.I1);
            case NEGATION, INFIX, CALL -> isIndex(value) ? Optional.empty() : resultType(value);
        };
    }

    private Optional<Type> resultType(Expression value) {
        if (compares(value)) {
            return Optional.of(Type.I1);
        } else if (value.token().is("gep")) {
            return Optional.of(Type.PTR);
        }
        return value.type()
                .or(() -> firstType(value.parts().stream().skip(value.token().is("select") ? 1 : 0)));
    }

    private Optional<Type> firstType(Stream<Expression> values) {
        return values.map(this::typeOf).flatMap(Optional::stream).findFirst();
    }

    private static boolean compares(Expression value) {
        return value.form() == Expression.Form.INFIX
                ? value.operator().compares()
                : OperationSyntax.parse(value.token().text(), Flags.NONE, Type.I1)
                                .orElse(null)
                        instanceof Operation.Compare;
    }

    /** The type that the operands of an operation share, and that its literals take. */
    private Type sharedType(Expression value, Type result) {
        return compares(value) ? firstType(value.parts().stream()).orElse(Type.I64) : result;
    }

    private Operation operation(Expression value, Type result) {
        Type shared = sharedType(value, result);
        Optional<String> name = switch (value.form()) {
            case INFIX -> value.operator().at(shared);
            case NEGATION -> Optional.of(shared instanceof Type.Floating ? "fneg" : "sub");
            case NOT -> Optional.of("xor");
            default -> Optional.of(value.token().text());
        };
        return name.flatMap(known ->
                        OperationSyntax.parse(known, value.flags(), value.type().orElse(result)))
                .orElseThrow(
                        () -> value.token().error("there is no operation " + value.token() + " for type " + shared));
    }

    private List<Operand> operands(Expression value, Type result) {
        Type shared = sharedType(value, result);
        List<Operand> operands = new ArrayList<>();
        if (value.form() != Expression.Form.INFIX
                && value.form() != Expression.Form.CALL
                && shared instanceof Type.Int integer) {
            // -x is 0 - x, and !x is true ^ x.
            operands.add(Operand.of(integer, value.form() == Expression.Form.NOT ? 1 : 0));
        }
        boolean unrelated = value.type().isPresent() || value.token().kind() == Token.Kind.CALLEE;
        for (Expression part : value.parts()) {
            Type guess = unrelated ? (part.token().kind() == Token.Kind.DECIMAL ? Type.DOUBLE : Type.I64) : shared;
            operands.add(operand(
                    part, value.form() == Expression.Form.CALL ? typeOf(part).orElse(guess) : shared));
        }
        return List.copyOf(operands);
    }
}
