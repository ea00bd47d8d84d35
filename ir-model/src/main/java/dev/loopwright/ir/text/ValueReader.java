package dev.loopwright.ir.text;

import dev.loopwright.ir.Flag;
import dev.loopwright.ir.Flags;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads operands and flags. */
record ValueReader(Scope scope) {
    private static final Map<String, Flag> FLAGS =
            Stream.of(Flag.values()).collect(Collectors.toMap(Flag::toString, flag -> flag));
    private static final Set<String> WORDS = Set.of("null", "undef", "poison", "zeroinitializer", "none");
    private static final Pattern INTEGER = Pattern.compile("-?\\d+");
    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d.*|[usf]0x.*");

    private static final Set<String> EXPRESSIONS = Stream.concat(
                    Stream.of(Opcode.values()).map(Opcode::toString),
                    Stream.of(
                            "icmp",
                            "fcmp",
                            "addrspacecast",
                            "ptrtoaddr",
                            "blockaddress",
                            "ptrauth",
                            "dso_local_equivalent",
                            "no_cfi"))
            .collect(Collectors.toSet());

    /** Whether the word begins a constant expression that is kept as text. */
    static boolean isExpression(Token word) {
        return EXPRESSIONS.contains(word.text());
    }

    static Flags flags(Cursor in) {
        Set<Flag> flags = EnumSet.noneOf(Flag.class);
        for (Flag flag = FLAGS.get(in.peek().text());
                flag != null;
                flag = FLAGS.get(in.peek().text())) {
            flags.add(flag);
            in.take();
        }
        return flags.isEmpty() ? Flags.NONE : new Flags(flags);
    }

    Value typed(Cursor in) {
        return value(in, TypeReader.whole(in));
    }

    Value value(Cursor in, Type type) {
        int from = in.position();
        Token token = in.peek();
        in.skip();
        if (token.kind() == Token.Kind.LOCAL) {
            return scope.local(token, type);
        } else if (token.kind() == Token.Kind.GLOBAL) {
            return new Value.Global(type, token.name());
        } else if (type instanceof Type.Int integer
                && integer.bits() <= 64
                && INTEGER.matcher(token.text()).matches()) {
            return Value.of(integer, new BigInteger(token.text()).longValue());
        } else if (token.is("true") || token.is("false")) {
            return Value.of(token.is("true"));
        } else if (token.is("getelementptr")) {
            return gep(in, type);
        } else if (token.is("splat")
                || token.is("c")
                || token.is("!")
                || (token.kind() == Token.Kind.METADATA && in.peek().is("("))) {
            in.skip();
        } else if (token.kind() == Token.Kind.WORD) {
            if (isExpression(token)) {
                while (in.peek().kind() == Token.Kind.WORD) {
                    in.take();
                }
                in.skip();
            } else if (!WORDS.contains(token.text())
                    && !NUMBER.matcher(token.text()).matches()) {
                throw new Unfamiliar();
            }
        } else if (token.nesting() <= 0 && token.kind() != Token.Kind.METADATA) {
            throw token.unexpected("a value");
        }
        String spelling = in.since(from);
        if (type.equals(Type.METADATA) && spelling.contains("%")) {
            throw new Unfamiliar();
        }
        return new Value.Literal(type, spelling);
    }

    private Value gep(Cursor in, Type type) {
        Flags flags = flags(in);
        if (!in.accept("(")) {
            throw new Unfamiliar();
        }
        Operation.Gep gep = new Operation.Gep(TypeReader.whole(in), flags);
        List<Value> operands = new ArrayList<>();
        while (in.accept(",")) {
            operands.add(typed(in));
        }
        in.expect(")");
        return new Value.ConstantGep(type, gep, operands);
    }
}
