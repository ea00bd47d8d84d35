package dev.loopwright.ir.lower;

import dev.loopwright.ir.Attachments;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Flags;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Origin;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Appends instructions to new blocks of a function. */
final class Builder {
    private final Function function;
    private final List<Block> blocks = new ArrayList<>();
    private Block current;
    private Attachments place = Attachments.NONE;

    Builder(Function function, String firstBlock) {
        this.function = function;
        this.current = new Block(firstBlock);
        blocks.add(current);
    }

    /** The integer that is as wide as an address. */
    Type.Int word() {
        return new Type.Int(function.layout().pointerBits());
    }

    List<Block> blocks() {
        return blocks;
    }

    Block current() {
        return current;
    }

    void start(Block block) {
        blocks.add(block);
        current = block;
    }

    /** Goes back to a block that was started and has no terminator yet. */
    void resume(Block block) {
        current = block;
    }

    /** Gives the following instructions the source location of a node. */
    void at(Origin origin) {
        place = origin.placeOnly().attachments();
    }

    Instruction add(@Nullable Local result, Operation operation, List<? extends Value> operands, Block... targets) {
        Instruction instruction =
                MaskedCalls.spelled(new Instruction(result, operation, operands, List.of(targets)), function.globals());
        instruction.setAttachments(place);
        current.add(instruction);
        if (operation instanceof Operation.Call && operation.calls("llvm")) {
            List<Type> parameters =
                    instruction.operands().stream().map(Value::type).toList();
            function.globals().declare(operation.callee(), result == null ? Type.VOID : result.type(), parameters);
        }
        return instruction;
    }

    Value compute(Type type, Operation operation, Value... operands) {
        Local result = new Local("lw", type);
        add(result, operation, List.of(operands));
        return result;
    }

    Value binary(Opcode opcode, Value left, Value right) {
        return compute(left.type(), Operation.of(opcode), left, right);
    }

    Value compare(Comparison comparison, Value left, Value right) {
        return compute(Type.I1, Operation.of(comparison), left, right);
    }

    Value resize(Value value, Type.Int type, boolean unsigned) {
        if (value.type().equals(type)) {
            return value;
        }
        Opcode extension = unsigned ? Opcode.ZEXT : Opcode.SEXT;
        return compute(type, Operation.of(value.type().bits() > type.bits() ? Opcode.TRUNC : extension), value);
    }

    /** The same integer, through an empty piece of assembly, so that LLVM learns nothing about it. */
    Value opaque(Value value) {
        if (value.type().equals(Type.I1)) {
            return compare(Comparison.NE, opaque(resize(value, Type.I32, true)), Value.of(Type.I32, 0));
        }
        Operation assembly = new Operation.Verbatim(
                "call",
                "",
                List.of("call %1$s asm \"\", \"=r,0\"(%1$s ".formatted(value.type()), ") nounwind readnone willreturn"),
                List.of(Operation.Verbatim.Hole.OPERAND));
        return compute(value.type(), assembly, value);
    }

    Value advance(Value pointer, Value bytes) {
        return advance(pointer, bytes, 1);
    }

    Value advance(Value pointer, Value elements, int bytesEach) {
        return compute(
                pointer.type(), new Operation.Gep(new Type.Int(Byte.SIZE * bytesEach), Flags.NONE), pointer, elements);
    }

    Instruction phi(String name, Type type) {
        Instruction phi = new Instruction(new Local(name, type), new Operation.Phi(Flags.NONE), List.of(), List.of());
        current.add(phi);
        return phi;
    }

    void jump(Block target) {
        add(null, new Operation.Branch(), List.of(), target);
    }

    Instruction branch(Value condition, Block then, Block otherwise) {
        return add(null, new Operation.Branch(), List.of(condition), then, otherwise);
    }

    /** Adds 1 to a stack slot if the condition holds. */
    void count(Local slot, Value condition) {
        Tallies.adding(slot, resize(condition, Type.I64, true)).forEach(current::add);
    }
}
