package dev.loopwright.analysis.lift;

import dev.loopwright.ir.Flag;
import dev.loopwright.ir.GepOffsets;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Reads integers and pointers as polynomials. Whatever is no polynomial is a symbol of its own. */
final class Evaluator {
    private static final int DEEPEST = 200;

    private record Key(Value value, View view) {}

    /** An unknown that stands for a phi in one view. */
    private record Placeholder(Symbol symbol, View view) {
        /** The signed and the unsigned reading agree only while the top bit is clear. */
        Term in(View wanted) {
            Term term = Term.of(Polynomial.of(symbol));
            boolean agree = wanted.isModular()
                    || view.isModular()
                    || symbol.isPointer()
                    || wanted.isUnsigned() == view.isUnsigned();
            return agree ? term : term.within(Interval.unsigned(view.bits() - 1));
        }
    }

    private final Region region;
    private final Invariants invariants;
    private final Recurrences recurrences;
    private final IntegerOperations operations = new IntegerOperations(this);
    private Map<Key, Term> known = new HashMap<>();
    private Map<Value, Placeholder> placeholders = Map.of();
    private int depth;
    private final Set<Polynomial> divisors = new LinkedHashSet<>();

    Evaluator(Region region) {
        this.region = region;
        this.recurrences = new Recurrences(region, this);
        this.invariants =
                new Invariants(region, block -> apart(Map.of(), () -> Reaching.conditions(region, this, block)));
    }

    Invariants invariants() {
        return invariants;
    }

    Recurrences recurrences() {
        return recurrences;
    }

    /** The quotient, rounded down, by an invariant that the nest then assumes to be positive. */
    Term quotient(Term dividend, Term divisor) {
        divisors.add(divisor.value());
        return dividend.combine(divisor.atLeast(Polynomial.ONE), Polynomial::floorDiv);
    }

    /** The solver takes these for granted wherever it meets a quotient, so it must not be asked whether they hold. */
    List<Assumption> positiveDivisors() {
        return divisors.stream()
                .map(divisor -> new Assumption(Assumption.Kind.NO_WRAP, Condition.less(Polynomial.ZERO, divisor)))
                .toList();
    }

    int pointerBits() {
        return region.function.layout().pointerBits();
    }

    static boolean isNumeric(Type type) {
        return type.equals(Type.PTR) || (type instanceof Type.Int && type.bits() > 1 && type.bits() <= 64);
    }

    /** A pointer is read as its address, exactly, in any view. */
    Term evaluate(Value value, View view) {
        if (value instanceof Value.Int constant) {
            return Term.of(
                    view.isUnsigned()
                            ? Polynomial.of(constant.unsigned())
                            : Polynomial.of(Value.of(new Type.Int(view.bits()), constant.value())
                                    .value()));
        }
        Placeholder placeholder = placeholders.get(value);
        if (placeholder != null) {
            return placeholder.in(view);
        }
        Key key = new Key(value, value.type() instanceof Type.Pointer ? View.signed(value) : view);
        Term term = known.get(key);
        if (term == null) {
            depth++;
            Value same = depth > DEEPEST ? value : invariants.outside(value).orElse(value);
            Optional<Term> structure = depth > DEEPEST || !isNumeric(value.type())
                    ? Optional.empty()
                    : same.equals(value) ? structure(value, key.view()) : Optional.of(evaluate(same, view));
            term = structure.filter(Term::isSmall).orElseGet(() -> leaf(same, key.view()));
            depth--;
            known.put(key, term);
        }
        return term;
    }

    /** Evaluates with a phi left as an unknown, to see what one iteration does to it. */
    <T> T withPlaceholder(Value phi, Symbol placeholder, View view, Supplier<T> evaluation) {
        Map<Value, Placeholder> more = new HashMap<>(placeholders);
        more.put(phi, new Placeholder(placeholder, view));
        return apart(more, evaluation);
    }

    private <T> T apart(Map<Value, Placeholder> unknowns, Supplier<T> evaluation) {
        Map<Key, Term> outerKnown = known;
        Map<Value, Placeholder> outerPlaceholders = placeholders;
        known = new HashMap<>();
        placeholders = unknowns;
        T result = evaluation.get();
        known = outerKnown;
        placeholders = outerPlaceholders;
        return result;
    }

    /** The value as one symbol. A parameter has one symbol for all views, so {@code zext n} and {@code sext n} agree. */
    Term leaf(Value value, View view) {
        boolean pointer = value.type() instanceof Type.Pointer;
        if (value instanceof Local local && region.root.defines(local)) {
            return Term.of(Polynomial.of(new Symbol.Variable(region.scalar(local), !pointer && view.isUnsigned())));
        }
        Term parameter = Term.of(Polynomial.of(
                new Symbol.Parameter(value, !pointer && value.type().bits() < 32)));
        return pointer ? parameter : view.fit(parameter);
    }

    private Optional<Term> structure(Value value, View view) {
        Instruction definition = Instruction.defining(value);
        if (definition != null && definition.isPhi()) {
            return region.graph.contains(definition.block()) && region.graph.position(definition.block()) > 0
                    ? recurrences.phi(definition, view)
                    : Optional.empty();
        } else if (value.type() instanceof Type.Pointer) {
            return address(value, pointer -> evaluate(pointer, view), index -> evaluate(index, View.signed(index)));
        } else if (definition != null && definition.operation().is(Opcode.FREEZE)) {
            return definition.operand(0) instanceof Local argument && region.function.argumentHas(argument, "noundef")
                    ? Optional.of(evaluate(argument, view))
                    : Optional.empty();
        }
        return definition == null ? Optional.empty() : operations.evaluate(definition, view);
    }

    /** The address that a {@code getelementptr} computes, given those of its base and the values of its indices. */
    Optional<Term> address(
            Value pointer,
            java.util.function.Function<Value, Term> base,
            java.util.function.Function<Value, Term> index) {
        Instruction definition = Instruction.defining(pointer);
        Operation operation = pointer instanceof Value.ConstantGep constant
                ? constant.gep()
                : definition == null ? null : definition.operation();
        if (!(operation instanceof Operation.Gep gep)) {
            return Optional.empty();
        }
        List<Value> operands = definition == null ? ((Value.ConstantGep) pointer).operands() : definition.operands();
        return GepOffsets.of(region.function.layout(), gep, operands).map(offsets -> {
            Term offset = Term.of(Polynomial.of(offsets.constant()));
            for (GepOffsets.Scaled scaled : offsets.scaled()) {
                offset = offset.combine(
                        index.apply(scaled.index()), (sum, value) -> sum.plus(value.times(scaled.size())));
            }
            boolean exact = gep.flags().has(Flag.INBOUNDS) || gep.flags().has(Flag.NUSW);
            return base.apply(operands.get(0))
                    .combine(exact ? offset : offset.within(Interval.signed(pointerBits() - 6)), Polynomial::plus);
        });
    }
}
