package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.flow.Speculation;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.Attributes;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.GepOffsets;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Turns instructions into statements, and values into operands and accesses. */
final class Statements {
    /** The compiler's own routines for infinite and undefined complex numbers, which are pure but not declared so. */
    private static final Pattern COMPLEX_ARITHMETIC = Pattern.compile("__(mul|div)[sd]c3");

    private final Region region;
    private final Evaluator evaluator;
    private final Obligations obligations;
    private final boolean declaresScopes;
    private final Pairs pairs = new Pairs();
    private final Map<Instruction, Node.Compute> limits = new HashMap<>();

    Statements(Region region, Evaluator evaluator, Obligations obligations) {
        this.region = region;
        this.evaluator = evaluator;
        this.obligations = obligations;
        this.declaresScopes = region.root.instructions().stream().anyMatch(Statements::declaresScope);
    }

    private static boolean declaresScope(Instruction instruction) {
        return instruction.operation().calls("llvm.experimental.noalias.scope.decl");
    }

    /** A hint that new code can do without. */
    private static boolean isDropped(Instruction instruction) {
        return instruction.isDebug()
                || declaresScope(instruction)
                || instruction.operation().calls("llvm.assume");
    }

    /** Whether nothing may move across the instruction. */
    static boolean isOpaque(Function function, Instruction it) {
        Operation operation = it.operation();
        if (operation instanceof Operation.Load || operation instanceof Operation.Store) {
            return !it.operand(it.operands().size() - 1).type().equals(Type.PTR) || size(function, accessed(it)) == 0;
        } else if (isDropped(it) || Transfers.isTransfer(it)) {
            return false;
        } else if (operation instanceof Operation.Call call) {
            Attributes attributes = function.globals().attributesOf(call);
            boolean pure =
                    (attributes.has("readnone") || attributes.get("memory").equals(Optional.of("none")))
                            && attributes.has("willreturn")
                            && attributes.has("nounwind")
                            && !attributes.has("convergent")
                            && !attributes.has("noduplicate");
            return it.result() == null
                    || !(pure
                            || COMPLEX_ARITHMETIC.matcher(call.callee()).matches()
                            || Speculation.isHarmless(call, Optional.empty()));
        }
        return operation instanceof Operation.Alloca
                || (operation instanceof Operation.Verbatim verbatim
                        && (it.result() == null
                                || it.value().type().equals(Type.UNKNOWN)
                                || !verbatim.opcode().matches("(extract|insert)value")));
    }

    private static Type accessed(Instruction access) {
        return (access.operation() instanceof Operation.Load ? access.value() : access.operand(0)).type();
    }

    private static int size(Function function, Type type) {
        return type.bits() == 0
                ? 0
                : (int) Math.min(function.layout().storeSize(type).orElse(0), Integer.MAX_VALUE);
    }

    /** Has the limit's comparison spelled as one of the counter with a bound. */
    void restate(Limits.Limit limit, Symbol.Counter counter, Polynomial bound) {
        Instruction it = limit.comparison();
        limits.put(
                it,
                new Node.Compute(
                        region.scalar(it.value()),
                        Operation.of(limit.goesOn() ? Comparison.SLT : Comparison.SGE),
                        List.of(
                                new Operand.Index(Polynomial.of(counter), Type.I64),
                                new Operand.Index(bound, Type.I64)),
                        origin(it)));
    }

    /** The statements for an instruction that is neither a phi nor a terminator. */
    List<Node> of(Instruction it, Facts facts) {
        if (isDropped(it)) {
            return List.of();
        } else if (limits.containsKey(it)) {
            return List.of(limits.get(it));
        }
        Origin origin = origin(it);
        if (it.operation() instanceof Operation.Store store) {
            return Pairs.store(
                    it.operand(0),
                    region.wording.note(
                            new Node.Store(
                                    access(it.operand(1), accessed(it), store.align(), facts),
                                    operand(it.operand(0), facts),
                                    origin),
                            it.operand(1)),
                    field -> operand(field, facts));
        } else if (Transfers.isTransfer(it)) {
            return new Transfers(this, it, facts).loop();
        } else if (region.calls.contains(it)
                && (it.result() == null
                        || evaluator.invariants().outside(it.value()).isEmpty())) {
            return region.calls.statements(
                    it, Optional.ofNullable(it.result()).map(region::scalar), operands(it, facts), origin);
        }
        Scalar target = region.scalar(it.value());
        Optional<Operand> known =
                evaluator.invariants().outside(it.value()).map(Operand::of).or(() -> pairs.extracted(it));
        if (known.isPresent()) {
            return List.of(new Node.Copy(target, known.get(), origin));
        } else if (it.operation() instanceof Operation.Load load) {
            return pairs.load(
                    it,
                    region.wording.note(
                            new Node.Load(target, access(it.operand(0), accessed(it), load.align(), facts), origin),
                            it.operand(0)));
        }
        return List.of(inBytes(it, target, facts)
                .orElseGet(() -> new Node.Compute(target, it.operation(), operands(it, facts), origin)));
    }

    /** A pointer's step, spelled so that it can be read without the data layout. */
    private Optional<Node.Compute> inBytes(Instruction it, Scalar target, Facts facts) {
        return Optional.of(it.operation())
                .flatMap(operation ->
                        operation instanceof Operation.Gep gep && target.type().equals(Type.PTR)
                                ? GepOffsets.of(region.function.layout(), gep, it.operands())
                                : Optional.empty())
                .filter(offsets -> offsets.scaled().isEmpty())
                .map(offsets -> new Node.Compute(
                        target,
                        new Operation.Gep(Type.I8, it.operation().flags()),
                        List.of(
                                operand(it.operand(0), facts),
                                Operand.of(
                                        new Type.Int(evaluator.pointerBits()),
                                        offsets.constant().longValue())),
                        origin(it)));
    }

    private List<Operand> operands(Instruction it, Facts facts) {
        return it.operands().stream().map(value -> operand(value, facts)).toList();
    }

    /** A scope that is declared in the nest says nothing across its iterations. */
    Origin origin(Instruction instruction) {
        Origin origin = region.origin(instruction);
        return declaresScopes
                ? new Origin(origin.location(), origin.attachments().without("alias.scope", "noalias"))
                : origin;
    }

    /** Counters, and what is linear in them, become polynomials, so that no scalar carries them. */
    Operand operand(Value value, Facts facts) {
        Optional<Value> outside = evaluator.invariants().outside(value);
        if (outside.isPresent()) {
            return Operand.of(outside.get());
        }
        Local local = (Local) value;
        if (Evaluator.isNumeric(value.type())) {
            Term term = evaluator.evaluate(value, View.modular(value.type().bits()));
            boolean phi = Objects.requireNonNull(local.definition()).isPhi();
            boolean closed = phi
                    ? !term.value()
                                    .asSymbol()
                                    .filter(Symbol.Variable.class::isInstance)
                                    .isPresent()
                            && obligations.meet(term, facts)
                    : !term.value()
                                    .mentionsAny(symbol -> symbol instanceof Symbol.Variable
                                            || !symbol.arguments().isEmpty())
                            && isLinear(term.value())
                            && obligations.proves(term.obligations(), facts);
            if (closed && fitsAddresses(term.value(), facts)) {
                return new Operand.Index(facts.simplify(term.value()), value.type());
            }
        }
        return region.scalar(local);
    }

    static boolean isLinear(Polynomial value) {
        return value.terms().stream()
                .map(Polynomial.Summand::monomial)
                .allMatch(term -> term.factors().stream()
                                .filter(Symbol.Counter.class::isInstance)
                                .count()
                        <= 1);
    }

    /** Minima, maxima and quotients are computed in 64 bits. */
    boolean fitsAddresses(Polynomial value, Facts facts) {
        return value.symbols().stream()
                .flatMap(symbol -> symbol.arguments().stream())
                .allMatch(argument -> obligations.meet(Term.of(argument).within(Interval.signed(64)), facts));
    }

    Access access(Value pointer, Type type, int align, Facts facts) {
        Polynomial address = address(pointer, facts, 0);
        Symbol base = address.base().orElseThrow();
        int size = size(region.function, type);
        long promised = align == 0 ? region.function.layout().abiAlignment(type).orElse(1) : align;
        // More than its size holds for this element alone, and not for the neighbours that a vector takes along.
        return new Access(base, address.minus(Polynomial.of(base)), type, size, (int)
                Math.min(promised, Integer.highestOneBit(size)));
    }

    /** Each index that is no polynomial becomes a symbol on its own, so the base stays known. */
    private Polynomial address(Value pointer, Facts facts, int depth) {
        Value same = evaluator.invariants().outside(pointer).orElse(pointer);
        Term whole = evaluator.evaluate(same, View.signed(same));
        if (whole.value().base().isPresent() && isUsable(whole, facts)) {
            return facts.simplify(whole.value());
        }
        return (depth > 8
                        ? Optional.<Term>empty()
                        : evaluator.address(
                                same,
                                base -> Term.of(address(base, facts, depth + 1)),
                                index -> Term.of(exact(index, false, facts))))
                .filter(term -> obligations.meet(term, facts))
                .orElseGet(() -> evaluator.leaf(same, View.signed(same)))
                .value();
    }

    private boolean isUsable(Term term, Facts facts) {
        return obligations.meet(term, facts) && fitsAddresses(term.value(), facts);
    }

    /** The value of an integer, as a symbol of its own if nothing better holds. */
    Polynomial exact(Value value, boolean unsigned, Facts facts) {
        Term term = evaluator.evaluate(value, View.exact(value, unsigned));
        if (isUsable(term, facts)) {
            return facts.simplify(term.value());
        }
        Value same = evaluator.invariants().outside(value).orElse(value);
        Instruction cast = Instruction.defining(same);
        if (cast != null
                && (cast.operation().is(Opcode.ZEXT)
                        || (!unsigned && cast.operation().is(Opcode.SEXT)))) {
            return exact(cast.operand(0), cast.operation().is(Opcode.ZEXT), facts);
        }
        return Polynomial.of(
                region.root.defines(same)
                        ? new Symbol.Variable(region.scalar((Local) same), unsigned)
                        : new Symbol.Parameter(same, unsigned));
    }

    /** A comparison of counters is kept as a sign, which later analyses can use. Only a loop's guard is worth a run-time check. */
    Condition condition(Block block, Facts facts) {
        boolean guard = Guards.guardsLoop(region, block);
        return Comparisons.readEdge(evaluator, block, block.successors().get(0))
                .filter(all -> all.size() == 1
                        && !limits.containsKey(
                                Instruction.defining(block.terminator().operand(0))))
                .map(all -> all.get(0))
                .filter(reading -> (guard || isOfCounters(reading)) && isUsable(reading, guard, facts))
                .<Condition>map(Comparisons.Reading::sign)
                .orElseGet(() -> new Condition.Truth(operand(block.terminator().operand(0), facts), true));
    }

    /** The comparisons of counters that all hold on the edge, as at the border of an image. Empty unless there are several. */
    List<Condition.Sign> conjunction(Block block, Block successor, Facts facts) {
        List<Comparisons.Reading> readings = Comparisons.onEdge(block, successor).orElse(List.of()).stream()
                .flatMap(fact -> Comparisons.readAsRange(evaluator, fact).stream())
                .toList();
        return readings.size() > 1
                        && region.loopOf(block).blocks().containsAll(block.successors())
                        && readings.stream().allMatch(Statements::isOfCounters)
                        && readings.stream().allMatch(reading -> isUsable(reading, true, facts))
                ? readings.stream().map(Comparisons.Reading::sign).toList()
                : List.of();
    }

    private static boolean isOfCounters(Comparisons.Reading reading) {
        return !reading.sign().value().mentionsAny(Symbol.Variable.class::isInstance);
    }

    private boolean isUsable(Comparisons.Reading reading, boolean mayAssume, Facts facts) {
        Term term = new Term(reading.sign().value(), reading.obligations()).within(Interval.signed(63));
        return (mayAssume ? obligations.meet(term, facts) : obligations.proves(term.obligations(), facts))
                && fitsAddresses(term.value(), facts);
    }

    /** Assumes that one of the {@link DeadEnds} is never taken, if that can be tested before the nest. */
    boolean assumePassed(Block check, Facts facts) {
        return DeadEnds.passing(region, evaluator, check)
                .filter(signs -> signs.stream().allMatch(sign -> fitsAddresses(sign.value(), facts))
                        && obligations.meet(signs, facts, Assumption.Kind.PASSED))
                .isPresent();
    }
}
