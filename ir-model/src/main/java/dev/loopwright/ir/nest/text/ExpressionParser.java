package dev.loopwright.ir.nest.text;

import dev.loopwright.ir.Flags;
import dev.loopwright.ir.Type;
import java.util.List;
import java.util.Optional;

/** Reads an expression, with C's precedences. */
record ExpressionParser(Tokens tokens) {
    Expression parse() {
        return infix(0);
    }

    private Expression infix(int above) {
        Expression left = prefixed();
        while (Operator.of(tokens.peek())
                .filter(next -> next.precedence > above)
                .isPresent()) {
            Token sign = tokens.next();
            Flags flags = OperationSyntax.parseFlags(tokens);
            Expression right = infix(Operator.of(sign).orElseThrow().precedence);
            left = new Expression(Expression.Form.INFIX, sign, List.of(left, right), Optional.empty(), flags);
        }
        return left;
    }

    private Expression prefixed() {
        Token first = tokens.peek();
        if (tokens.accept("-")) {
            return Expression.of(Expression.Form.NEGATION, first, prefixed());
        } else if (tokens.accept("!")) {
            return Expression.of(Expression.Form.NOT, first, prefixed());
        } else if (!tokens.accept("(")) {
            return primary();
        } else if (tokens.accept("unsigned")) {
            tokens.expect(")");
            return Expression.of(Expression.Form.UNSIGNED, first, primary());
        } else if (TypeSyntax.isType(tokens.peek().text())) {
            Type type = TypeSyntax.parse(tokens);
            tokens.expect(")");
            return new Expression(Expression.Form.CAST, first, List.of(prefixed()), Optional.of(type), Flags.NONE);
        }
        Expression inner = parse();
        tokens.expect(")");
        return inner;
    }

    private Expression primary() {
        return switch (tokens.peek().kind()) {
            case INTEGER, DECIMAL, QUOTED -> Expression.of(Expression.Form.LITERAL, tokens.next());
            case NAME, CALLEE -> named(tokens.next());
            case SIGN, END -> throw tokens.unexpected("an expression");
        };
    }

    private Expression named(Token name) {
        if (tokens.accept("[")) {
            Expression subscript = parse();
            tokens.expect("]");
            return Expression.of(Expression.Form.ACCESS, name, subscript);
        }
        Optional<Type> type = Optional.empty();
        if (TypeSyntax.isType(tokens.peek(1).text()) && tokens.peek(2).is(">") && tokens.accept("<")) {
            type = Optional.of(TypeSyntax.parse(tokens));
            tokens.expect(">");
        } else if (!tokens.peek().is("(") && !tokens.peek().is(".")) {
            return Expression.of(Expression.Form.NAME, name);
        }
        Flags flags = OperationSyntax.parseFlags(tokens);
        tokens.expect("(");
        List<Expression> arguments = tokens.listUntil(")", this::parse);
        boolean access = name.is("at") && type.isPresent() && arguments.size() == 1;
        return new Expression(access ? Expression.Form.ACCESS : Expression.Form.CALL, name, arguments, type, flags);
    }
}
