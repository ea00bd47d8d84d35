package dev.loopwright.ir;

import java.util.Locale;

/** The predicate of an {@code icmp}, or with the prefix {@code F_} of an {@code fcmp}. */
public enum Comparison {
    EQ,
    NE,
    SLT,
    SLE,
    SGT,
    SGE,
    ULT,
    ULE,
    UGT,
    UGE,
    F_FALSE,
    F_OEQ,
    F_OGT,
    F_OGE,
    F_OLT,
    F_OLE,
    F_ONE,
    F_ORD,
    F_UEQ,
    F_UGT,
    F_UGE,
    F_ULT,
    F_ULE,
    F_UNE,
    F_UNO,
    F_TRUE;

    public boolean isFloating() {
        return compareTo(F_FALSE) >= 0;
    }

    public boolean isUnsigned() {
        return this == ULT || this == ULE || this == UGT || this == UGE;
    }

    /** The predicate that holds exactly when this one does not. */
    public Comparison negated() {
        return switch (this) {
            case EQ -> NE;
            case NE -> EQ;
            case SLT -> SGE;
            case SLE -> SGT;
            case SGT -> SLE;
            case SGE -> SLT;
            case ULT -> UGE;
            case ULE -> UGT;
            case UGT -> ULE;
            case UGE -> ULT;
            case F_FALSE -> F_TRUE;
            case F_TRUE -> F_FALSE;
            case F_OEQ -> F_UNE;
            case F_UNE -> F_OEQ;
            case F_OGT -> F_ULE;
            case F_ULE -> F_OGT;
            case F_OGE -> F_ULT;
            case F_ULT -> F_OGE;
            case F_OLT -> F_UGE;
            case F_UGE -> F_OLT;
            case F_OLE -> F_UGT;
            case F_UGT -> F_OLE;
            case F_ONE -> F_UEQ;
            case F_UEQ -> F_ONE;
            case F_ORD -> F_UNO;
            case F_UNO -> F_ORD;
        };
    }

    @Override
    public String toString() {
        return name().substring(isFloating() ? 2 : 0).toLowerCase(Locale.ROOT);
    }

    /** The comparison that gives the same answer with the operands exchanged. */
    public Comparison swapped() {
        String name = name();
        return name.matches(".*[GL][TE]") && this != F_FALSE
                ? valueOf(name.contains("G") ? name.replace('G', 'L') : name.replace('L', 'G'))
                : this;
    }
}
