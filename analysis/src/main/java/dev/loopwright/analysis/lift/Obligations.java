package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Proves obligations where a term is used, or else collects the assumptions that imply them. */
final class Obligations {
    private final Facts onEntry;
    private List<Assumption> assumptions = List.of();

    Obligations(Facts onEntry) {
        this.onEntry = onEntry;
    }

    List<Assumption> assumptions() {
        return assumptions;
    }

    /** What holds when the nest starts, given the assumptions so far. */
    Facts facts() {
        return onEntry.assuming(assumptions);
    }

    void add(Collection<Assumption> more) {
        if (more.isEmpty()) {
            return;
        }
        // Each access of a long body asks for a slightly different limit, and only the tightest needs a test.
        Facts known = onEntry.assuming(
                assumptions.stream().filter(each -> !isCompound(each)).toList());
        assumptions = Assumption.merge(
                assumptions.stream()
                        .filter(old -> more.stream().noneMatch(added -> supersedes(added, old, known)))
                        .toList(),
                more);
    }

    private static boolean isCompound(Assumption assumption) {
        return assumption.condition() instanceof Condition.Sign sign
                && sign.relation() == Condition.Relation.NON_NEGATIVE
                && sign.value().degree() > 1;
    }

    private static boolean supersedes(Assumption added, Assumption old, Facts known) {
        if (added.kind() != old.kind() || !isCompound(added) || !isCompound(old)) {
            return false;
        }
        // A sign is stored without its common factor, so the two are brought to one scale first.
        Polynomial stronger = ((Condition.Sign) added.condition()).value();
        Polynomial weaker = ((Condition.Sign) old.condition()).value();
        Polynomial slack = weaker.times(
                        Polynomial.of(stronger.leadingCoefficient().abs()))
                .minus(stronger.times(Polynomial.of(weaker.leadingCoefficient().abs())));
        return known.interval(slack).least().signum() >= 0;
    }

    boolean proves(List<Condition.Sign> obligations, Facts facts) {
        return obligations.stream()
                .allMatch(sign ->
                        isEvident(sign, facts) || facts.assuming(assumptions).proves(sign));
    }

    private static boolean isEvident(Condition.Sign sign, Facts facts) {
        return sign.relation() == Condition.Relation.NON_NEGATIVE
                && facts.interval(sign.value()).least().signum() >= 0;
    }

    /** Assumes nothing unless all can be met. */
    boolean meet(List<Condition.Sign> obligations, Facts facts, Assumption.Kind kind) {
        if (obligations.isEmpty()) {
            return true;
        }
        Facts known = facts.assuming(assumptions);
        Extents extents = new Extents(known, kind);
        List<Assumption> exact = new ArrayList<>();
        for (Condition.Sign sign : obligations) {
            if (sign.relation() == Condition.Relation.NON_NEGATIVE) {
                if (!isEvident(sign, facts) && !extents.requireAtLeast(sign.value(), Polynomial.ZERO)) {
                    return false;
                }
            } else if (!known.proves(sign)) {
                if (!Extents.isInvariant(sign.value()) || known.refutes(sign)) {
                    return false;
                }
                exact.add(new Assumption(kind, sign));
            }
        }
        add(Assumption.merge(extents.needs(), exact));
        return true;
    }

    boolean meet(Term term, Facts facts) {
        return meet(term.obligations(), facts, Assumption.Kind.NO_WRAP);
    }
}
