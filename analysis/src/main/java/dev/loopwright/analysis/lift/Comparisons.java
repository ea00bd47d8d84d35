package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Flag;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a branch's condition as signs of polynomials. */
final class Comparisons {
    /** The comparison of two values that is known to hold on an edge. */
    record Fact(Comparison comparison, Value left, Value right, boolean sameSign) {
        boolean isEquality() {
            return comparison == Comparison.EQ || comparison == Comparison.NE;
        }
    }

    /** A sign that means the same as a comparison, provided that the obligations hold. */
    record Reading(Condition.Sign sign, List<Condition.Sign> obligations) {
        List<Condition.Sign> all() {
            return Stream.concat(obligations.stream(), Stream.of(sign)).toList();
        }
    }

    private Comparisons() {}

    /** The comparisons of integers or pointers that all hold exactly when the condition has the outcome. */
    static Optional<List<Fact>> conjuncts(Value condition, boolean outcome) {
        return conjuncts(condition, outcome, 0);
    }

    private static Optional<List<Fact>> conjuncts(Value condition, boolean outcome, int depth) {
        Instruction it = Instruction.defining(condition);
        if (it == null || depth > 4) {
            return Optional.empty();
        } else if (it.operation() instanceof Operation.Compare compare
                && Evaluator.isNumeric(it.operand(0).type())) {
            return Optional.of(List.of(new Fact(
                    outcome ? compare.comparison() : compare.comparison().negated(),
                    it.operand(0),
                    it.operand(1),
                    compare.flags().has(Flag.SAMESIGN))));
        }
        return parts(it, outcome).stream()
                .map(part -> conjuncts(part.condition, part.outcome, depth + 1))
                .reduce((left, right) -> left.flatMap(first -> right.map(
                        second -> Stream.concat(first.stream(), second.stream()).toList())))
                .orElse(Optional.empty());
    }

    record Part(Value condition, boolean outcome) {}

    /** What a negation, a conjunction or a disjunction asks of its operands, if it asks something of each. */
    static List<Part> parts(Instruction it, boolean outcome) {
        Operation operation = it.operation();
        if (operation.is(Opcode.XOR) && it.operand(1).equals(Value.of(true))) {
            return List.of(new Part(it.operand(0), !outcome));
        }
        boolean logical =
                operation.is(Opcode.SELECT) && it.operand(outcome ? 2 : 1).equals(Value.of(!outcome));
        return logical || operation.is(outcome ? Opcode.AND : Opcode.OR)
                ? List.of(new Part(it.operand(0), outcome), new Part(it.operand(logical && !outcome ? 2 : 1), outcome))
                : List.of();
    }

    /** What holds when a block's conditional branch goes to the successor. */
    static Optional<List<Fact>> onEdge(Block block, Block successor) {
        Instruction branch = block.terminator();
        boolean conditional = branch.operation() instanceof Operation.Branch
                && branch.blocks().stream().distinct().count() == 2;
        return conditional ? conjuncts(branch.operand(0), branch.blocks().get(0).equals(successor)) : Optional.empty();
    }

    static Optional<List<Reading>> readEdge(Evaluator evaluator, Block block, Block successor) {
        return onEdge(block, successor)
                .map(facts -> facts.stream().map(fact -> read(evaluator, fact)).toList());
    }

    static Reading read(Evaluator evaluator, Fact fact) {
        Term difference = difference(
                evaluator, fact, View.exact(fact.left(), fact.comparison().isUnsigned() && !fact.sameSign()));
        Polynomial value = difference.value();
        Condition.Sign sign = switch (fact.comparison()) {
            case SLT, ULT -> Condition.less(value, Polynomial.ZERO);
            case SLE, ULE -> Condition.atLeast(Polynomial.ZERO, value);
            case SGT, UGT -> Condition.less(Polynomial.ZERO, value);
            case SGE, UGE -> Condition.atLeast(value, Polynomial.ZERO);
            case EQ -> Condition.equal(value, Polynomial.ZERO);
            default -> Condition.equal(value, Polynomial.ZERO).negated();
        };
        return new Reading(sign, difference.obligations());
    }

    /** An unsigned test of a counter that starts below zero, or with an offset, is how compilers write {@code 0 <= x && x < n}. */
    static List<Reading> readAsRange(Evaluator evaluator, Fact fact) {
        if (fact.comparison() == Comparison.UGT) {
            return readAsRange(
                    evaluator,
                    new Fact(Comparison.ULT, /* left= */ fact.right(), /* right= */ fact.left(), fact.sameSign()));
        } else if (fact.comparison() == Comparison.ULT
                && !fact.sameSign()
                && fact.left().type() instanceof Type.Int) {
            Term value = evaluator.evaluate(fact.left(), View.signed(fact.left()));
            Term limit =
                    evaluator.evaluate(fact.right(), View.signed(fact.right())).atLeast(Polynomial.ZERO);
            if (value.value().mentionsAny(Symbol.Counter.class::isInstance)
                    && value.value().terms().size() > 1
                    && Extents.isInvariant(limit.value())) {
                List<Condition.Sign> obligations =
                        value.provided(limit.obligations()).obligations();
                return List.of(
                        new Reading(Condition.atLeast(value.value(), Polynomial.ZERO), obligations),
                        new Reading(Condition.less(value.value(), limit.value()), obligations));
            }
        }
        return List.of(read(evaluator, fact));
    }

    /** Left minus right. */
    static Term difference(Evaluator evaluator, Fact fact, View view) {
        Term left = evaluator.evaluate(fact.left(), view);
        Term right = evaluator.evaluate(fact.right(), view);
        Term difference = left.combine(right, Polynomial::minus);
        boolean ordersPointers = fact.left().type() instanceof Type.Pointer && !fact.isEquality();
        // Addresses within one object never wrap. Any others are checked.
        boolean safe = !ordersPointers
                || (fact.comparison().isUnsigned()
                        && isInBounds(fact.left(), new HashSet<>())
                        && isInBounds(fact.right(), new HashSet<>()));
        return safe
                ? difference
                : difference
                        .provided(left.within(Interval.unsigned(evaluator.pointerBits() - 1))
                                .obligations())
                        .provided(right.within(Interval.unsigned(evaluator.pointerBits() - 1))
                                .obligations());
    }

    private static boolean isInBounds(Value pointer, Set<Value> seen) {
        Instruction it = Instruction.defining(pointer);
        if (it == null || !seen.add(pointer)) {
            return true;
        }
        return it.operation() instanceof Operation.Gep gep
                ? gep.flags().has(Flag.INBOUNDS) && isInBounds(it.operand(0), seen)
                : !it.isPhi() || it.operands().stream().allMatch(each -> isInBounds(each, seen));
    }
}
