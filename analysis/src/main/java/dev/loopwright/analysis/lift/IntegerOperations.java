package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.ir.Flag;
import dev.loopwright.ir.Flags;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/**
 * The polynomials of integer instructions. A wrap flag counts as proof: where it is false the result is poison, which
 * any value may replace. Without one, the result is obliged to fit its type.
 */
record IntegerOperations(Evaluator evaluator) {
    /** A narrower mask is meant to wrap, as in a ring buffer. */
    private static final int NARROWEST_CAST_MASK = 31;

    private static final int WIDEST_REMAINDER = 4;

    Optional<Term> evaluate(Instruction it, View view) {
        if (it.operation() instanceof Operation.Call call) {
            return Stream.of("smin", "smax", "umin", "umax")
                    .filter(name -> call.calls("llvm." + name))
                    .findAny()
                    .map(name ->
                            extreme(it.operand(0), it.operand(1), name.startsWith("u"), name.endsWith("max"), view));
        }
        if (!(it.operation() instanceof Operation.Simple simple)
                || (!simple.is(Opcode.SELECT)
                        && !(it.operand(0).type() instanceof Type.Int
                                && it.operand(0).type().bits() <= 64))) {
            return Optional.empty();
        }
        Optional<Value.Int> constant = it.operands().stream()
                .skip(1)
                .findFirst()
                .filter(Value.Int.class::isInstance)
                .map(Value.Int.class::cast);
        Optional<Integer> shift = constant.filter(amount -> amount.value() >= 0
                        && amount.value() < Math.min(62, amount.type().bits() - 1))
                .map(amount -> (int) amount.value());
        Flags flags = simple.flags();
        return switch (simple.opcode()) {
            case ADD -> Optional.of(ring(flags, view, inner -> both(it, inner, Polynomial::plus)));
            case SUB -> Optional.of(ring(flags, view, inner -> both(it, inner, Polynomial::minus)));
            case MUL -> Optional.of(ring(flags, view, inner -> both(it, inner, Polynomial::times)));
            case SHL ->
                shift.map(amount -> ring(
                        flags,
                        view,
                        inner -> evaluator
                                .evaluate(it.operand(0), inner)
                                .map(value -> wrapped(value.times(1L << amount), inner))));
            case OR ->
                flags.has(Flag.DISJOINT)
                                || constant.filter(low -> fillsLowBits(it.operand(0), low))
                                        .isPresent()
                        ? Optional.of(both(it, view, Polynomial::plus))
                        : Optional.empty();
            case XOR ->
                constant.filter(ones -> ones.value() == -1)
                        .map(ones -> ring(
                                Flags.of(Flag.NSW),
                                view,
                                inner -> evaluator
                                        .evaluate(it.operand(0), inner)
                                        .map(value -> value.negated().plus(-1))));
            case AND -> constant.flatMap(mask -> masked(it.operand(0), mask.value(), view));
            case SEXT, ZEXT ->
                Optional.of(extended(it.operand(0), simple.is(Opcode.ZEXT) && !flags.has(Flag.NNEG), view));
            case TRUNC ->
                Optional.of(ring(
                        flags,
                        view,
                        inner -> evaluator.evaluate(
                                it.operand(0),
                                inner.isModular() ? inner : View.exact(it.operand(0), inner.isUnsigned()))));
            case ASHR, LSHR -> shift.map(amount -> view.fit(shifted(it.operand(0), amount, simple.is(Opcode.LSHR))));
            case UDIV, SDIV ->
                constant.isEmpty()
                        ? byInvariant(it)
                        : constant.filter(divisor -> divisor.value() > 0)
                                .flatMap(divisor -> divided(it.operand(0), divisor.value(), simple.is(Opcode.UDIV)));
            case UREM, SREM -> constant.isEmpty() ? byInvariant(it) : Optional.empty();
            case SELECT -> selected(it, view).or(() -> new Choices(evaluator).of(it, view));
            default -> Optional.empty();
        };
    }

    private Term both(Instruction it, View view, BinaryOperator<Polynomial> function) {
        return evaluator.evaluate(it.operand(0), view).combine(evaluator.evaluate(it.operand(1), view), function);
    }

    private static Term ring(Flags flags, View view, java.util.function.Function<View, Term> operation) {
        if (view.isModular() || flags.has(view.isUnsigned() ? Flag.NUW : Flag.NSW)) {
            return operation.apply(view);
        }
        return flags.has(Flag.NSW)
                ? operation.apply(new View(View.Kind.SIGNED, view.bits())).atLeast(Polynomial.ZERO)
                : view.fit(operation.apply(View.modular(view.bits())));
    }

    /** Before it shifts the upper half out, LLVM adds {@code 0xFFFFFFFF} for -1. */
    private static Polynomial wrapped(Polynomial value, View view) {
        return view.isModular() && view.bits() == Long.SIZE
                ? value.withoutConstant().plus(value.constantTerm().longValue())
                : value;
    }

    /** LLVM before 18 writes {@code 2*i + 1} as an {@code or} without a flag. */
    private boolean fillsLowBits(Value value, Value.Int low) {
        Term term = evaluator.evaluate(value, View.modular(value.type().bits()));
        return low.value() >= 0
                && term.obligations().isEmpty()
                && term.value().content().getLowestSetBit() >= 64 - Long.numberOfLeadingZeros(low.value());
    }

    private Term extended(Value narrow, boolean unsigned, View view) {
        if (view.isModular() && view.bits() <= narrow.type().bits()) {
            return evaluator.evaluate(narrow, view);
        }
        Term exact = evaluator.evaluate(narrow, View.exact(narrow, unsigned));
        return view.isUnsigned() && !unsigned ? exact.atLeast(Polynomial.ZERO) : exact;
    }

    private Optional<Term> masked(Value value, long mask, View view) {
        int low = Long.numberOfTrailingZeros(mask);
        int high = 64 - Long.numberOfLeadingZeros(mask);
        if (low == 0
                && high > 0
                && high <= WIDEST_REMAINDER
                && high < value.type().bits() - 1
                && Long.bitCount(mask) == high) {
            // Of a size, these bits count the iterations that an unrolled loop leaves over.
            return Optional.of(
                            evaluator.evaluate(value, View.modular(value.type().bits())))
                    .filter(size -> Extents.isInvariant(size.value()))
                    .map(size ->
                            size.map(all -> all.minus(all.floorDiv(mask + 1).times(mask + 1))));
        } else if (high < NARROWEST_CAST_MASK || low > 12 || Long.bitCount(mask) != high - low) {
            return Optional.empty();
        }
        Term whole = mask < 0
                ? evaluator.evaluate(value, view)
                : new View(View.Kind.UNSIGNED, high).fit(evaluator.evaluate(value, View.modular(high)));
        return testable(whole)
                .map(term -> term.map(all -> all.floorDiv(1L << low).times(1L << low)));
    }

    /** A shift right that undoes a shift left is how LLVM extends the low bits of a value. */
    private Term shifted(Value value, int amount, boolean unsigned) {
        int bits = value.type().bits();
        Term modular = evaluator.evaluate(value, View.modular(bits));
        Term exact = amount >= 16 && modular.value().content().getLowestSetBit() >= amount
                ? View.exact(value, unsigned).fit(modular)
                : evaluator.evaluate(value, View.exact(value, unsigned));
        return exact.map(whole -> whole.floorDiv(1L << amount));
    }

    /** A signed quotient of parameters stays a symbol, which needs no test of its sign. */
    private Optional<Term> divided(Value value, long divisor, boolean unsigned) {
        Term dividend = evaluator.evaluate(value, View.exact(value, unsigned));
        return testable(dividend.atLeast(Polynomial.ZERO))
                .filter(term -> divisor > 1 && (unsigned || !Extents.isInvariant(term.value())))
                .map(term -> term.map(whole -> whole.floorDiv(divisor)));
    }

    /** The quotient or the remainder of counters. Both sides are obliged to have a clear top bit, so the result fits any view. */
    private Optional<Term> byInvariant(Instruction it) {
        Term dividend =
                evaluator.evaluate(it.operand(0), View.signed(it.operand(0))).atLeast(Polynomial.ZERO);
        if (dividend.mentionsAny(Symbol.Variable.class::isInstance) || Extents.isInvariant(dividend.value())) {
            return Optional.empty();
        }
        Term divisor = evaluator.evaluate(it.operand(1), View.signed(it.operand(1)));
        if (!Extents.isInvariant(divisor.value()) || divisor.value().isConstant()) {
            return Optional.empty();
        }
        Term quotient = evaluator.quotient(dividend, divisor);
        return Optional.of(
                it.operation().is(Opcode.UDIV) || it.operation().is(Opcode.SDIV)
                        ? quotient
                        : quotient.map(whole -> dividend.value().minus(whole.times(divisor.value()))));
    }

    private static Optional<Term> testable(Term term) {
        return Optional.of(term).filter(each -> !each.obligationsMention(Symbol.Variable.class::isInstance));
    }

    private Optional<Term> selected(Instruction select, View view) {
        Instruction test = Instruction.defining(select.operand(0));
        if (test == null
                || !(test.operation() instanceof Operation.Compare compare)
                || !test.operand(0).type().equals(select.value().type())) {
            return Optional.empty();
        }
        List<Value> arms = select.operands().subList(1, 3);
        boolean straight = test.operands().equals(arms);
        if (!straight && !test.operands().equals(List.of(arms.get(1), arms.get(0)))) {
            return Optional.empty();
        }
        return switch (compare.comparison()) {
            case SLT, SLE, ULT, ULE ->
                Optional.of(
                        extreme(arms.get(0), arms.get(1), compare.comparison().isUnsigned(), !straight, view));
            case SGT, SGE, UGT, UGE ->
                Optional.of(
                        extreme(arms.get(0), arms.get(1), compare.comparison().isUnsigned(), straight, view));
            default -> Optional.empty();
        };
    }

    private Term extreme(Value left, Value right, boolean unsigned, boolean greatest, View view) {
        View exact = View.exact(left, unsigned);
        Term term = evaluator
                .evaluate(left, exact)
                .combine(evaluator.evaluate(right, exact), greatest ? Polynomial::max : Polynomial::min);
        return view.equals(exact) ? term : view.fit(term);
    }
}
