package dev.loopwright.ir.nest.text;

import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The signs that stand between two operands. Those of integers are the signed ones. */
enum Operator {
    OR("|", 1, Operation.of(Opcode.OR), null),
    XOR("^", 2, Operation.of(Opcode.XOR), null),
    AND("&", 3, Operation.of(Opcode.AND), null),
    EQUAL("==", 4, Operation.of(Comparison.EQ), Operation.of(Comparison.F_OEQ)),
    UNEQUAL("!=", 4, Operation.of(Comparison.NE), Operation.of(Comparison.F_UNE)),
    LESS("<", 5, Operation.of(Comparison.SLT), Operation.of(Comparison.F_OLT)),
    AT_MOST("<=", 5, Operation.of(Comparison.SLE), Operation.of(Comparison.F_OLE)),
    GREATER(">", 5, Operation.of(Comparison.SGT), Operation.of(Comparison.F_OGT)),
    AT_LEAST(">=", 5, Operation.of(Comparison.SGE), Operation.of(Comparison.F_OGE)),
    LEFT("<<", 6, Operation.of(Opcode.SHL), null),
    RIGHT(">>", 6, Operation.of(Opcode.ASHR), null),
    PLUS("+", 7, Operation.of(Opcode.ADD), Operation.of(Opcode.FADD)),
    MINUS("-", 7, Operation.of(Opcode.SUB), Operation.of(Opcode.FSUB)),
    TIMES("*", 8, Operation.of(Opcode.MUL), Operation.of(Opcode.FMUL)),
    DIVIDED("/", 8, Operation.of(Opcode.SDIV), Operation.of(Opcode.FDIV)),
    REMAINDER("%", 8, Operation.of(Opcode.SREM), Operation.of(Opcode.FREM));

    final String sign;
    final int precedence;
    private final String onIntegers;
    private final @Nullable String onFloats;

    Operator(String sign, int precedence, Operation onIntegers, @Nullable Operation onFloats) {
        this.sign = sign;
        this.precedence = precedence;
        this.onIntegers = OperationSyntax.nameOf(onIntegers);
        this.onFloats = onFloats == null ? null : OperationSyntax.nameOf(onFloats);
    }

    static Optional<Operator> of(Token token) {
        return Arrays.stream(values()).filter(each -> token.is(each.sign)).findFirst();
    }

    static Optional<Operator> named(String operation) {
        return Arrays.stream(values())
                .filter(each -> operation.equals(each.onIntegers) || operation.equals(each.onFloats))
                .findFirst();
    }

    /** The name of the operation at a type. */
    Optional<String> at(Type type) {
        return Optional.ofNullable(type instanceof Type.Floating ? onFloats : onIntegers);
    }

    boolean compares() {
        return precedence == EQUAL.precedence || precedence == LESS.precedence;
    }

    boolean isPolynomial() {
        return this == PLUS || this == MINUS || this == TIMES;
    }
}
