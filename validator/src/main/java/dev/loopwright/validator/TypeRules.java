package dev.loopwright.validator;

import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Optional;

/** The types that each kind of node asks of its operands and its result. Each method returns what is wrong. */
final class TypeRules implements Node.Visitor<Optional<String>> {
    @Override
    public Optional<String> copy(Node.Copy node) {
        return expect(
                "the value of " + node.target(),
                node.source().type(),
                node.target().type());
    }

    @Override
    public Optional<String> compute(Node.Compute node) {
        List<Type> types = node.operands().stream().map(Operand::type).toList();
        Type result = node.target().type();
        if (node.operation() instanceof Operation.Simple simple) {
            return unless(
                    fits(simple.opcode(), types, result), simple.opcode() + " cannot make " + result + " of " + types);
        } else if (node.operation() instanceof Operation.Compare compare) {
            boolean fits = types.size() == 2
                    && types.get(0).equals(types.get(1))
                    && (types.get(0).scalar() instanceof Type.Floating)
                            == compare.comparison().isFloating()
                    && result.scalar().equals(Type.I1);
            return unless(fits, "the comparison " + compare.comparison() + " cannot make " + result + " of " + types);
        }
        Operation operation = node.operation();
        return unless(
                operation instanceof Operation.Call
                        || operation instanceof Operation.Gep
                        || operation instanceof Operation.Verbatim,
                operation + " is no computation");
    }

    private static boolean fits(Opcode opcode, List<Type> types, Type result) {
        boolean floating = result.scalar() instanceof Type.Floating;
        return switch (opcode) {
            case FADD, FSUB, FMUL, FDIV, FREM -> floating && types.equals(List.of(result, result));
            case FNEG -> floating && types.equals(List.of(result));
            case FREEZE -> types.equals(List.of(result));
            case SELECT ->
                types.size() == 3
                        && types.get(0).scalar().equals(Type.I1)
                        && types.subList(1, 3).equals(List.of(result, result));
            case TRUNC, FPTRUNC -> types.size() == 1 && types.get(0).bits() > result.bits();
            case ZEXT, SEXT, FPEXT -> types.size() == 1 && types.get(0).bits() < result.bits();
            default ->
                switch (opcode.form()) {
                    case BINARY -> result.scalar() instanceof Type.Int && types.equals(List.of(result, result));
                    case CAST -> types.size() == 1;
                    case LIST -> types.size() >= 2;
                };
        };
    }

    @Override
    public Optional<String> load(Node.Load node) {
        return expect(
                        "the value loaded into " + node.target(),
                        node.access().type(),
                        node.target().type())
                .or(() -> access(node.access()));
    }

    @Override
    public Optional<String> store(Node.Store node) {
        return expect("the stored value", node.value().type(), node.access().type())
                .or(() -> access(node.access()));
    }

    private static Optional<String> access(Access access) {
        return unless(
                        access.base().isPointer() && !access.offset().mentionsAny(Symbol::isPointer),
                        "an access must have exactly one base")
                .or(() -> unless(
                        access.size() > 0 && Integer.bitCount(access.align()) == 1,
                        "an access needs a size, and an alignment that is a power of two"));
    }

    @Override
    public Optional<String> opaque(Node.Opaque node) {
        return Optional.empty();
    }

    @Override
    public Optional<String> branch(Node.If node) {
        return node.condition() instanceof Condition.Truth truth
                ? expect("the condition", truth.value().type(), Type.I1)
                : Optional.empty();
    }

    @Override
    public Optional<String> loop(Node.Loop node) {
        return Optional.empty();
    }

    @Override
    public Optional<String> repeat(Node.Repeat node) {
        return expect("the condition", node.again().type(), Type.I1);
    }

    @Override
    public Optional<String> version(Node.Version node) {
        return unless(!node.assumptions().isEmpty(), "a version must assume something");
    }

    @Override
    public Optional<String> vectorLoop(Node.VectorLoop node) {
        return unless(node.mostLanes().orElse(1) > 0, "a vector loop must have lanes");
    }

    @Override
    public Optional<String> scratch(Node.Scratch node) {
        long needed = node.needed().asLong().orElse(0);
        return unless(
                needed >= 0 && needed <= node.bytes(),
                "scratch memory of " + node.bytes() + " bytes cannot need " + needed);
    }

    private static Optional<String> expect(String what, Type actual, Type expected) {
        return unless(actual.equals(expected), what + " has type " + actual + ", not " + expected);
    }

    private static Optional<String> unless(boolean fine, String problem) {
        return fine ? Optional.empty() : Optional.of(problem);
    }
}
