package dev.loopwright.ir.nest.text;

import dev.loopwright.ir.Flags;
import dev.loopwright.ir.Type;
import java.util.List;
import java.util.Optional;

/**
 * An expression as it is written. Where it stands decides whether it becomes a polynomial or statements.
 *
 * @param token the name, the literal or the sign
 * @param type the one in angle brackets, or that of a cast
 */
record Expression(Form form, Token token, List<Expression> parts, Optional<Type> type, Flags flags) {
    enum Form {
        NAME,
        LITERAL,
        /** {@code a[i]}, whose part is the subscript, or {@code at<T>(address)}. */
        ACCESS,
        CALL,
        INFIX,
        NEGATION,
        NOT,
        CAST,
        UNSIGNED
    }

    static Expression of(Form form, Token token, Expression... parts) {
        return new Expression(form, token, List.of(parts), Optional.empty(), Flags.NONE);
    }

    Expression part(int index) {
        return parts.get(index);
    }

    Operator operator() {
        return Operator.of(token).orElseThrow();
    }

    boolean calls(String name, int arguments) {
        return form == Form.CALL && token.is(name) && parts.size() == arguments;
    }

    /** Whether it is a literal, with or without a minus. */
    boolean isLiteral() {
        return form == Form.LITERAL || (form == Form.NEGATION && part(0).form == Form.LITERAL);
    }

    /** Whether its outermost step is one that polynomials have. */
    boolean isArithmetic() {
        return switch (form) {
            case INFIX -> operator().isPolynomial() && flags.equals(Flags.NONE);
            case CALL -> calls("min", 2) || calls("max", 2) || calls("floordiv", 2);
            case LITERAL -> token.kind() == Token.Kind.INTEGER;
            case NEGATION, UNSIGNED -> true;
            case NAME, ACCESS, NOT, CAST -> false;
        };
    }
}
