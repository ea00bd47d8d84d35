package dev.loopwright.validator;

import dev.loopwright.ir.DataLayout;
import dev.loopwright.ir.Flag;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Applies operations to terms, so that terms are equal where LLVM's rules allow one in place of the other. */
final class Algebra {
    private static final DataLayout LAYOUT = new DataLayout("", "", Map.of());
    private static final long UNKNOWN_STRIDE = 64;
    private static final Pattern ZERO = Pattern.compile("-?0\\.0+(e\\+00)?");
    private static final Pattern ONE = Pattern.compile("1\\.0+(e\\+00)?");

    private final Input input;
    private final boolean readsExtremes;
    private final IdentityHashMap<Operation, String> names = new IdentityHashMap<>();

    /** @param readsExtremes whether a choice between two compared integers is their minimum or maximum, and no branch */
    Algebra(Input input, boolean readsExtremes) {
        this.input = input;
        this.readsExtremes = readsExtremes;
    }

    Term apply(Operation operation, Type type, List<Term> operands) {
        String name = nameOf(operation);
        Optional<String> extreme = readsExtremes && operation.is(Opcode.SELECT) && type instanceof Type.Int
                ? extremeIn(operands)
                : Optional.empty();
        if (extreme.isPresent()) {
            return integer(extreme.get(), type, operands.subList(1, 3));
        } else if (operation.is(Opcode.SELECT) && operands.get(0).type.equals(Type.I1)) {
            // Decided as a branch is, so that either may stand for the other.
            return operands.get(0).isUndefined()
                    ? Term.undefined(type)
                    : operands.get(operands.get(0).sample != 0 ? 1 : 2);
        } else if (operands.stream().anyMatch(Term::isUndefined)) {
            return Term.undefined(type);
        } else if (operation.is(Opcode.FREEZE)) {
            return operands.get(0);
        } else if (operation.is(Opcode.TRUNC) && isWidened(operands.get(0), type)) {
            return operands.get(0).operands.get(0);
        } else if (operation instanceof Operation.Gep gep) {
            return plain(name, type, operands, OptionalLong.of(address(gep, operands)));
        } else if (type instanceof Type.Floating && operation.flags().has(Flag.REASSOC)) {
            return reassociable(name, type, operands);
        }
        return isNumber(type) && !operands.isEmpty() && isNumber(operands.get(0).type)
                ? integer(name, type, operands)
                : plain(name, type, operands, OptionalLong.empty());
    }

    /** The minimum or maximum that a choice between the two sides of its own comparison is. */
    private static Optional<String> extremeIn(List<Term> select) {
        Term test = select.get(0);
        List<Long> sides = test.operands.stream().map(side -> side.hash).toList();
        boolean straight = sides.equals(List.of(select.get(1).hash, select.get(2).hash));
        return Optional.of(test)
                .filter(term -> straight || sides.equals(List.of(select.get(2).hash, select.get(1).hash)))
                .map(Term::label)
                .filter(name -> name.matches("[su][lg][te]"))
                .map(name -> name.charAt(0) + ((name.charAt(1) == 'l') == straight ? "min" : "max"));
    }

    /** A term about which nothing is known but its operation and its operands. */
    Term plain(String name, Type type, List<Term> operands, OptionalLong sample) {
        long hash = Term.mix(name.hashCode(), type.bits());
        for (Term operand : operands) {
            hash = Term.mix(hash, operand.hash);
        }
        long value = sample.isPresent() ? sample.getAsLong() : input.sample(type, hash);
        return new Term(Term.Kind.OTHER, type, hash, value, () -> name, operands, null);
    }

    /** Without flags, and without the types in the name of an intrinsic. */
    String nameOf(Operation operation) {
        return names.computeIfAbsent(operation, Algebra::spell);
    }

    private static String spell(Operation operation) {
        if (operation instanceof Operation.Simple simple) {
            return simple.opcode().toString();
        } else if (operation instanceof Operation.Compare compare) {
            return (compare.comparison().isFloating() ? "fcmp " : "") + compare.comparison();
        } else if (operation instanceof Operation.Gep gep) {
            return "gep " + gep.source();
        } else if (operation instanceof Operation.Call call) {
            return call.callee().startsWith("llvm.")
                    ? call.callee().substring("llvm.".length()).replaceAll("\\.[ifp]\\d+", "")
                    : "@" + call.callee();
        }
        return operation.toString();
    }

    private static boolean isNumber(Type type) {
        return type instanceof Type.Pointer || (type instanceof Type.Int && type.bits() <= Long.SIZE);
    }

    private static boolean isWidened(Term term, Type from) {
        return term.operands.size() == 1
                && term.operands.get(0).type.equals(from)
                && (term.label().equals("zext") || term.label().equals("sext"));
    }

    private static long address(Operation.Gep gep, List<Term> operands) {
        long address = operands.get(0).sample;
        Type stepped = gep.source();
        for (Term index : operands.subList(1, operands.size())) {
            address += index.sample * LAYOUT.allocSize(stepped).orElse(UNKNOWN_STRIDE);
            stepped = stepped instanceof Type.Array array ? array.element() : Type.I64;
        }
        return address;
    }

    private Term integer(String name, Type type, List<Term> operands) {
        Term left = operands.get(0);
        Term right = operands.get(operands.size() - 1);
        OptionalLong value = Integers.apply(name, left.type, left.sample, right.sample);
        if (value.isPresent() && left.isConstant() && right.isConstant()) {
            return Term.constant(type, value.getAsLong());
        }
        String family = name.equals("sub") ? "add" : name;
        OptionalLong identity = Integers.identity(family, type);
        if (identity.isEmpty()) {
            return plain(name, type, operands, value);
        } else if (right.isConstant() && right.sample == identity.getAsLong()) {
            return left;
        } else if (left.isConstant() && left.sample == identity.getAsLong() && name.equals(family)) {
            return right;
        }
        Term.Chain first = chainOf(left, family, identity.getAsLong());
        Term.Chain second = chainOf(right, family, identity.getAsLong());
        long constant =
                Integers.apply(name, type, first.constant(), second.constant()).orElseThrow();
        long bag = name.equals(family) ? first.bag() + second.bag() : first.bag() - second.bag();
        if (Integers.wrap(constant, type) == identity.getAsLong() && !left.operands.isEmpty()) {
            // Constants that cancel, as those of a double negation, leave the term itself.
            Term inner = left.operands.get(0);
            if (inner.hash == bag) {
                return inner;
            }
        }
        return chained(name, type, operands, new Term.Chain(family, bag, Integers.wrap(constant, type)), value);
    }

    private Term reassociable(String name, Type type, List<Term> operands) {
        if (name.equals("fmuladd")) {
            Term product = plain("fmul", type, operands.subList(0, 2), OptionalLong.empty());
            return reassociable("fadd", type, List.of(operands.get(2), product));
        }
        String family = name.equals("fsub") ? "fadd" : name;
        if (!family.equals("fadd") && !family.equals("fmul")) {
            return plain(name, type, operands, OptionalLong.empty());
        }
        long first = floatingBag(operands.get(0), family);
        long second = floatingBag(operands.get(1), family);
        Term.Chain chain = new Term.Chain(family, name.equals(family) ? first + second : first - second, 0);
        return chained(name, type, operands, chain, OptionalLong.empty());
    }

    /** Partial results start from the neutral element, which therefore does not count. */
    private static long floatingBag(Term term, String family) {
        boolean neutral = term.kind == Term.Kind.OTHER
                && term.operands.isEmpty()
                && (family.equals("fadd") ? ZERO : ONE).matcher(term.label()).matches();
        return neutral ? 0 : chainOf(term, family, 0).bag();
    }

    private static Term.Chain chainOf(Term term, String family, long identity) {
        if (term.chain != null && term.chain.operation().equals(family)) {
            return term.chain;
        }
        return term.isConstant() ? new Term.Chain(family, 0, term.sample) : new Term.Chain(family, term.hash, identity);
    }

    private Term chained(String name, Type type, List<Term> operands, Term.Chain chain, OptionalLong sample) {
        long hash = Term.mix(Term.mix(chain.operation().hashCode(), chain.bag()), chain.constant());
        long value = sample.isPresent() ? sample.getAsLong() : input.sample(type, hash);
        return new Term(Term.Kind.OTHER, type, hash, value, () -> name, operands, chain);
    }
}
