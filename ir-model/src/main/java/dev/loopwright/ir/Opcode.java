package dev.loopwright.ir;

import java.util.Locale;

/** The instructions that compute a value from their operands alone, grouped by how they are written. */
public enum Opcode {
    ADD(Form.BINARY),
    SUB(Form.BINARY),
    MUL(Form.BINARY),
    SDIV(Form.BINARY),
    UDIV(Form.BINARY),
    SREM(Form.BINARY),
    UREM(Form.BINARY),
    SHL(Form.BINARY),
    LSHR(Form.BINARY),
    ASHR(Form.BINARY),
    AND(Form.BINARY),
    OR(Form.BINARY),
    XOR(Form.BINARY),
    FADD(Form.BINARY),
    FSUB(Form.BINARY),
    FMUL(Form.BINARY),
    FDIV(Form.BINARY),
    FREM(Form.BINARY),
    TRUNC(Form.CAST),
    ZEXT(Form.CAST),
    SEXT(Form.CAST),
    FPTRUNC(Form.CAST),
    FPEXT(Form.CAST),
    FPTOUI(Form.CAST),
    FPTOSI(Form.CAST),
    UITOFP(Form.CAST),
    SITOFP(Form.CAST),
    PTRTOINT(Form.CAST),
    INTTOPTR(Form.CAST),
    BITCAST(Form.CAST),
    FNEG(Form.LIST),
    FREEZE(Form.LIST),
    SELECT(Form.LIST),
    EXTRACTELEMENT(Form.LIST),
    INSERTELEMENT(Form.LIST),
    SHUFFLEVECTOR(Form.LIST);

    public enum Form {
        /** {@code add T a, b} */
        BINARY,
        /** {@code zext T a to U} */
        CAST,
        /** {@code select T a, U b, U c} */
        LIST
    }

    private final Form form;

    Opcode(Form form) {
        this.form = form;
    }

    public Form form() {
        return form;
    }

    public boolean isIntegerDivision() {
        return this == SDIV || this == UDIV || this == SREM || this == UREM;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
