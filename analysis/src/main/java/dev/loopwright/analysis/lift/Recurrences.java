package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Closed forms of phis, and the trip counts of loops. */
final class Recurrences {
    /**
     * How often a loop's exit test lets it go on; the loop does so zero times if that is negative.
     *
     * @param stays its obligations must hold at each execution of the test, and may mention the loop's counter
     */
    record Count(Term stays, Block exiting) {}

    /** Placeholders make evaluation exponential in the depth of a nest, so it has a budget. */
    private static final int MOST_STEPS = 20_000;

    private final Region region;
    private final Evaluator evaluator;
    private final Set<NaturalLoop> counting = new HashSet<>();
    private final Set<NaturalLoop> reliedOn = new HashSet<>();
    private int steps;

    Recurrences(Region region, Evaluator evaluator) {
        this.region = region;
        this.evaluator = evaluator;
    }

    /** Whether some polynomial was built on the loop's counter or its count. */
    boolean isReliedOn(NaturalLoop loop) {
        return reliedOn.contains(loop);
    }

    Optional<Term> phi(Instruction phi, View view) {
        Optional<NaturalLoop> headed = region.headedBy(phi.block());
        if (headed.isPresent()) {
            NaturalLoop loop = headed.get();
            return region.decisions.uncounted.contains(loop.header()) || ++steps > MOST_STEPS
                    ? Optional.empty()
                    : induction(phi, loop, view);
        }
        return region.soleIncoming(phi)
                .flatMap(value -> {
                    Optional<Term> term = Optional.of(evaluator.evaluate(value, view));
                    NaturalLoop left = region.loops.loopOf(
                            region.graph.predecessors(phi.block()).get(0));
                    for (; left != null && !left.contains(phi.block()); left = left.parent()) {
                        NaturalLoop loop = left;
                        term = term.flatMap(inside -> atExit(inside, loop));
                    }
                    return term;
                })
                .or(() -> IntStream.range(0, 2)
                        .boxed()
                        .flatMap(special -> generalCase(phi, special, view).stream())
                        .findFirst());
    }

    /** On the way past a loop that does not run, LLVM knows a counter, and writes {@code i == 0 ? 0 : i * n} for {@code i * n}. */
    private Optional<Term> generalCase(Instruction phi, int special, View view) {
        if (phi.operands().size() != 2
                || !phi.blocks().stream().allMatch(region.root::contains)
                || !region.root.contains(phi.block())
                || ++steps > MOST_STEPS) {
            return Optional.empty();
        }
        return Comparisons.onEdge(phi.blocks().get(special), phi.block())
                .filter(facts -> facts.size() == 1 && facts.get(0).comparison() == Comparison.EQ)
                .flatMap(facts -> {
                    Comparisons.Reading test = Comparisons.read(evaluator, facts.get(0));
                    Term general = evaluator.evaluate(phi.operand(1 - special), view);
                    Term gap = general.combine(evaluator.evaluate(phi.operand(special), view), Polynomial::minus)
                            .provided(test.obligations());
                    Polynomial zero = test.sign().value();
                    return Optional.of(gap.with(general.value()))
                            .filter(term -> !zero.isConstant()
                                    && gap.value().dividedBy(zero).remainder().isZero()
                                    && !term.mentionsAny(Symbol.Variable.class::isInstance)
                                    && zero.mentionsAny(Symbol.Counter.class::isInstance)
                                    && !zero.mentionsAny(Symbol::isPointer));
                });
    }

    private Optional<Term> atExit(Term inside, NaturalLoop loop) {
        Symbol counter = region.counter(loop);
        if (inside.mentionsAny(symbol -> !symbol.equals(counter) && region.variesIn(loop, symbol))) {
            return Optional.empty();
        }
        if (!inside.mentionsAny(counter::equals)) {
            return Optional.of(inside);
        }
        return count(loop).map(count -> {
            Polynomial stays = count.stays().value();
            return Extents.isInvariant(stays) && !stays.isConstant()
                    ? inside.substitute(counter, stays).provided(List.of(Condition.atLeast(stays, Polynomial.ZERO)))
                    : inside.substitute(counter, stays.max(Polynomial.ZERO));
        });
    }

    private Optional<Term> induction(Instruction phi, NaturalLoop loop, View view) {
        Symbol previous = new Symbol.Variable(new Scalar("previous", phi.value().type()), view.isUnsigned());
        Value again = phi.incoming(region.latch(loop));
        Term next = evaluator.withPlaceholder(phi.value(), previous, view, () -> evaluator.evaluate(again, view));
        if (next.obligationsMention(previous::equals)) {
            return view.isModular() || phi.value().type() instanceof Type.Pointer
                    ? Optional.empty()
                    : Optional.of(evaluator.evaluate(phi.value(), View.modular(view.bits())))
                            .filter(modular -> modular.value().mentions(region.counter(loop)))
                            .map(view::fit);
        }
        Symbol counter = region.counter(loop);
        Term step = next.map(value -> value.minus(Polynomial.of(previous)));
        if (next.mentionsAny(symbol -> !symbol.equals(counter) && region.variesIn(loop, symbol))) {
            return Optional.empty();
        }
        Term first = evaluator.evaluate(phi.incoming(region.preheader(loop)), view);
        Optional<Term> closed = Optional.empty();
        if (!step.mentionsAny(symbol -> symbol.equals(previous) || symbol.equals(counter))) {
            closed = Optional.of(first.combine(step, (start, each) -> start.plus(each.times(Polynomial.of(counter)))));
        } else if (!next.mentionsAny(previous::equals)) {
            // The phi trails another counter by one iteration.
            closed = Optional.of(next.substitute(counter, Polynomial.of(counter).plus(-1))
                            .provided(first.obligations()))
                    .filter(trailing -> trailing.value()
                            .substitute(counter, Polynomial.ZERO)
                            .equals(first.value()));
        }
        closed.ifPresent(term -> reliedOn.add(loop));
        return closed;
    }

    Optional<Count> count(NaturalLoop loop) {
        if (region.decisions.uncounted.contains(loop.header()) || !counting.add(loop)) {
            return Optional.empty();
        }
        Optional<Count> count = region.soleExiting(loop).flatMap(exiting -> {
            Block onward = exiting.successors().stream()
                    .filter(loop::contains)
                    .findFirst()
                    .orElseThrow();
            return Comparisons.onEdge(exiting, onward)
                    .flatMap(facts -> facts.stream()
                            .map(fact -> stays(fact, loop))
                            .reduce((first, second) ->
                                    first.flatMap(left -> second.map(right -> left.combine(right, Polynomial::min))))
                            .orElseThrow())
                    .map(stays -> new Count(stays, exiting));
        });
        counting.remove(loop);
        return count;
    }

    /** For how many iterations the comparison holds. */
    Optional<Term> stays(Comparisons.Fact fact, NaturalLoop loop) {
        Symbol counter = region.counter(loop);
        Term distance;
        if (fact.isEquality()) {
            distance = Comparisons.difference(
                    evaluator, fact, View.modular(fact.left().type().bits()));
        } else {
            Comparisons.Reading reading = Comparisons.read(evaluator, fact);
            distance = new Term(reading.sign().value(), reading.obligations());
        }
        Polynomial stride = distance.value().stride(counter).orElse(Polynomial.ZERO);
        if (stride.isZero()
                || !Extents.isInvariant(stride)
                || fact.comparison() == Comparison.EQ
                || distance.mentionsAny(symbol -> !symbol.equals(counter) && region.variesIn(loop, symbol))) {
            return Optional.empty();
        }
        Polynomial initial = distance.value().substitute(counter, Polynomial.ZERO);
        long step = stride.asLong().orElse(0);
        if (step == 0) {
            return fact.isEquality()
                            || stride.isConstant()
                            || stride.leadingCoefficient().signum() > 0
                    ? Optional.empty()
                    : Optional.of(evaluator
                            .quotient(distance.with(initial), Term.of(stride.negated()))
                            .map(whole -> whole.plus(1)));
        } else if (!fact.isEquality()) {
            return step > 0
                    ? Optional.empty()
                    : Optional.of(distance.with(initial.floorDiv(-step).plus(1)));
        }
        // The two sides meet without wrapping if the gap is a whole number of steps, and less than a full turn.
        Polynomial gap = step < 0 ? initial : initial.negated();
        Polynomial stays = gap.floorDiv(Math.abs(step));
        return Optional.of(distance.with(gap)
                .within(Interval.unsigned(fact.left().type().bits()))
                .provided(List.of(Condition.equal(gap, stays.times(Math.abs(step)))))
                .with(stays));
    }
}
