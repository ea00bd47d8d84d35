package dev.loopwright.ir.nest;

import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;

/** The bytes at {@code base + offset} that hold one value of a type. */
@PublicApi
public record Access(Symbol base, Polynomial offset, Type type, int size, int align) {
    public Polynomial address() {
        return offset.plus(Polynomial.of(base));
    }

    public Operand pointer() {
        return new Operand.Index(address(), base.type());
    }

    /** Whether each iteration of the loop takes the neighbouring element, upwards or downwards. */
    public boolean isConsecutiveIn(Node.Loop loop) {
        return offset.stride(loop.counter())
                .filter(stride -> stride.is(size) || stride.is(-size))
                .isPresent();
    }

    /** Whether the address is a function of counters and invariants alone. */
    public boolean isAffine() {
        return !address().mentionsAny(Symbol.Variable.class::isInstance);
    }

    public Access substitute(Substitution substitution) {
        Symbol newBase = substitution.apply(Polynomial.of(base)).asSymbol().orElseThrow();
        return new Access(newBase, substitution.apply(offset), type, size, align);
    }
}
