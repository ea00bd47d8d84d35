package dev.loopwright.transform;

import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Rows;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Optional;

/**
 * The one question that decides flattening: does a value advance over a whole row by exactly its outer step?
 *
 * @param row the iterations of the inner counter for each of the outer
 */
record RowSteps(Polynomial value, Symbol.Counter outer, Symbol.Counter inner, Polynomial row) {
    /** The reason why not, if any. Where only the run can tell, adds what it must find to {@code needed}. */
    Optional<Reason> check(Node user, Facts facts, List<Assumption> needed) {
        Polynomial outerStep = value.stride(outer).filter(this::isSteady).orElse(null);
        Polynomial innerStep = value.stride(inner).filter(this::isSteady).orElse(null);
        if (outerStep == null || innerStep == null || outerStep.isZero() != innerStep.isZero()) {
            return Optional.of(counterAlone(user, value.mentions(outer) ? "outer" : "inner"));
        }
        Polynomial gap = outerStep.minus(innerStep.times(row));
        Condition.Sign closed = Condition.equal(gap, Polynomial.ZERO);
        Facts known = facts.assuming(needed);
        if (gap.isZero() || known.proves(closed)) {
            return Optional.empty();
        } else if (!isPitchOf(outerStep, innerStep) || stepsOverPlanes(outerStep, innerStep)) {
            return Optional.of(
                    Refusals.about(
                            user,
                            Message.named("NotInRowOrder")
                                    .text(
                                            "{Statement} does not walk along rows in the inner loop and from row to row in the outer")));
        } else if (!Extents.isInvariant(gap) || gap.mentions(Rows.PITCH) || known.refutes(closed)) {
            return Optional.of(Refusals.about(
                    user,
                    Message.named("PaddedRows").text("{Statement} does not start each row where the last one ended")));
        }
        needed.add(new Assumption(Assumption.Kind.PITCH, closed));
        return Optional.empty();
    }

    static Reason counterAlone(Node user, String which) {
        return Refusals.about(
                user,
                Message.named("CounterUsedAlone")
                        .text("{Statement} uses the {Counter} counter on its own")
                        .with("Counter", which));
    }

    /** As {@code n*m} does over rows of {@code n}. */
    private boolean stepsOverPlanes(Polynomial outerStep, Polynomial innerStep) {
        return !row.isConstant()
                && row.terms().size() == 1
                && innerStep.terms().size() == 1
                && outerStep.dividedBy(innerStep.times(row)).remainder().isZero();
    }

    private boolean isSteady(Polynomial step) {
        return !step.mentions(outer) && !step.mentions(inner);
    }

    /** Whether the outer step can be that of a row of more than one inner step. */
    private static boolean isPitchOf(Polynomial outerStep, Polynomial innerStep) {
        if (outerStep.leadingCoefficient().signum()
                != innerStep.leadingCoefficient().signum()) {
            return false;
        } else if (outerStep.isConstant()) {
            return innerStep.isConstant()
                    && outerStep
                                    .constantTerm()
                                    .abs()
                                    .compareTo(innerStep.constantTerm().abs())
                            > 0;
        }
        return innerStep.isConstant()
                || outerStep.dividedBy(innerStep).remainder().isZero();
    }
}
