package dev.loopwright.analysis.cost;

import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Set;

/** Some statements, prepared so that what they take can be evaluated quickly in many scenarios. */
interface Part {
    Usage in(Run run);

    /** The address at which each of their accesses starts. Accesses that share their cache lines count once. */
    List<Polynomial> streams();

    /** The symbols that decide how long its loops run, and which way its branches go. */
    Set<Symbol> steering();

    /** One address for all that lie within a cache line or two. */
    static Polynomial streamOf(Polynomial address) {
        return address.withoutConstant().plus(Math.round(address.constantTerm().doubleValue() / 128) * 128);
    }
}
