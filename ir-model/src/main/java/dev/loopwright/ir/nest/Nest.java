package dev.loopwright.ir.nest;

import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A lifted loop nest. It runs in place of the original when all its assumptions hold.
 *
 * @param setting what lifting found out, which no pass changes
 */
@PublicApi
public record Nest(Setting setting, List<Assumption> assumptions, List<Node> body) {
    /**
     * @param known what holds whenever the nest is reached
     * @param prologue invariants that the original computed inside the nest
     * @param results the scalars that are used after the nest
     * @param footprints for each base whose accesses can be bounded, the bytes that the whole nest may touch
     * @param named the parameters that are computed after the prologue, from others
     * @param temporaries the bases of the function's own arrays that nothing outside the nest reads
     */
    public record Setting(
            SourceLocation location,
            List<Condition> known,
            List<Hoisted> prologue,
            List<Scalar> results,
            Map<Symbol, Footprint> footprints,
            Rows rows,
            Map<Symbol, Polynomial> named,
            Set<Symbol> temporaries) {
        public Setting(
                SourceLocation location,
                List<Condition> known,
                List<Hoisted> prologue,
                List<Scalar> results,
                Map<Symbol, Footprint> footprints) {
            this(location, known, prologue, results, footprints, Rows.NONE, Map.of(), Set.of());
        }
    }

    /** An instruction that runs before the nest. Unless the original would surely reach it, the original runs. */
    public record Hoisted(List<Condition.Sign> reachedWhen, Instruction instruction) {}

    /** The offsets from {@code first} up to, but not including, {@code end}, provided that {@code needs} hold. */
    public record Footprint(Polynomial first, Polynomial end, List<Assumption> needs) {}

    public SourceLocation location() {
        return setting.location();
    }

    public Nest withBody(List<Node> newBody) {
        return new Nest(setting, assumptions, newBody);
    }

    public Nest assuming(Collection<Assumption> more) {
        return new Nest(setting, Assumption.merge(assumptions, more), body);
    }
}
