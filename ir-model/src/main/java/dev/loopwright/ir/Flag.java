package dev.loopwright.ir;

import java.util.Locale;

/** A flag of an instruction, in the order in which LLVM prints them. */
public enum Flag {
    INBOUNDS,
    NUSW,
    NUW,
    NSW,
    EXACT,
    DISJOINT,
    NNEG,
    SAMESIGN,
    FAST,
    REASSOC,
    NNAN,
    NINF,
    NSZ,
    ARCP,
    CONTRACT,
    AFN;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
