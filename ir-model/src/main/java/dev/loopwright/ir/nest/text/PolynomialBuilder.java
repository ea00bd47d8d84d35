package dev.loopwright.ir.nest.text;

import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.math.BigInteger;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Makes polynomials of expressions: subscripts, bounds and the sides of conditions. */
final class PolynomialBuilder {
    private final Scope scope;
    private final Function<Expression, Scalar> computed;

    /** @param computed puts a part that is no polynomial, such as a load, into a scalar */
    PolynomialBuilder(Scope scope, Function<Expression, Scalar> computed) {
        this.scope = scope;
        this.computed = computed;
    }

    /** Whether it is arithmetic on integer literals and on names that the predicate admits. */
    boolean isPolynomial(Expression expression, Predicate<Symbol> admitted) {
        if (expression.form() == Expression.Form.NAME) {
            Symbol symbol = scope.symbol(expression.token());
            return isNumber(symbol) && admitted.test(symbol);
        }
        return expression.isArithmetic() && expression.parts().stream().allMatch(part -> isPolynomial(part, admitted));
    }

    Polynomial of(Expression expression) {
        if (!expression.isArithmetic()) {
            return Polynomial.of(symbol(expression));
        }
        return switch (expression.form()) {
            case LITERAL -> Polynomial.of(new BigInteger(expression.token().text()));
            case NEGATION -> of(expression.part(0)).negated();
            case UNSIGNED -> Polynomial.of(unsigned(expression));
            default -> combine(expression.token(), of(expression.part(0)), of(expression.part(1)));
        };
    }

    private static Polynomial combine(Token operator, Polynomial left, Polynomial right) {
        return switch (operator.text()) {
            case "+" -> left.plus(right);
            case "-" -> left.minus(right);
            case "*" -> left.times(right);
            case "min" -> left.min(right);
            case "max" -> left.max(right);
            default -> {
                if (right.isConstant() && right.asLong().orElse(0) <= 0) {
                    throw operator.error("the divisor must be positive");
                }
                yield left.floorDiv(right);
            }
        };
    }

    private Symbol symbol(Expression expression) {
        Symbol symbol = expression.form() == Expression.Form.NAME
                ? scope.symbol(expression.token())
                : new Symbol.Variable(computed.apply(expression), false);
        if (!isNumber(symbol)) {
            throw expression.token().error("expected an integer, but found a value of type " + symbol.type());
        }
        return symbol;
    }

    private Symbol unsigned(Expression cast) {
        Symbol symbol = symbol(cast.part(0));
        if (symbol instanceof Symbol.Parameter parameter) {
            return new Symbol.Parameter(parameter.value(), true);
        } else if (symbol instanceof Symbol.Variable variable) {
            return new Symbol.Variable(variable.scalar(), true);
        }
        throw cast.token().error("only a parameter or a scalar can be read as unsigned");
    }

    private static boolean isNumber(Symbol symbol) {
        return symbol.type() instanceof Type.Int || symbol.isPointer();
    }

    Access access(Expression expression) {
        Type type = expression.type().orElseGet(() -> scope.element(expression.token()));
        int size = TypeSyntax.sizeOf(type);
        Polynomial inner = of(expression.part(0));
        Polynomial address = expression.type().isPresent()
                ? inner
                : inner.times(size).plus(Polynomial.of(scope.symbol(expression.token())));
        Symbol base =
                address.base().orElseThrow(() -> expression.token().error("an address must hold exactly one pointer"));
        return new Access(base, address.minus(Polynomial.of(base)), type, size, Integer.lowestOneBit(size));
    }

    /** Empty unless it compares polynomials. */
    Optional<Condition> condition(Expression test) {
        if (test.calls("outside", 3)) {
            return Optional.of(new Condition.Outside(of(test.part(0)), of(test.part(1)), of(test.part(2))));
        } else if (test.form() != Expression.Form.INFIX
                || !test.operator().compares()
                || !test.parts().stream().allMatch(side -> isPolynomial(side, symbol -> true))) {
            return Optional.empty();
        }
        Polynomial left = of(test.part(0));
        Polynomial right = of(test.part(1));
        return Optional.of(
                switch (test.operator()) {
                    case LESS -> Condition.less(left, right);
                    case GREATER -> Condition.less(right, left);
                    case AT_MOST -> Condition.atLeast(right, left);
                    case AT_LEAST -> Condition.atLeast(left, right);
                    case EQUAL -> Condition.equal(left, right);
                    default -> Condition.equal(left, right).negated();
                });
    }
}
