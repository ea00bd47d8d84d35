package dev.loopwright.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One instruction or debug record. Its operands, blocks and attachments may be edited in place. */
public final class Instruction {
    private final @Nullable Local result;
    private final Operation operation;
    private final List<Value> operands;
    private final List<Block> blocks;
    private Attachments attachments = Attachments.NONE;
    private @Nullable Block block;
    private int line;
    private int column;

    public Instruction(
            @Nullable Local result, Operation operation, List<? extends Value> operands, List<Block> blocks) {
        this.result = result;
        this.operation = operation;
        this.operands = new ArrayList<>(operands);
        this.blocks = new ArrayList<>(blocks);
        if (result != null) {
            result.setDefinition(this);
        }
    }

    public @Nullable Local result() {
        return result;
    }

    public Operation operation() {
        return operation;
    }

    public List<Value> operands() {
        return operands;
    }

    public Value operand(int index) {
        return operands.get(index);
    }

    /** The successors of a terminator, or the incoming blocks of a phi. */
    public List<Block> blocks() {
        return blocks;
    }

    public Attachments attachments() {
        return attachments;
    }

    public void setAttachments(Attachments attachments) {
        this.attachments = attachments;
    }

    public Block block() {
        return requireNonNull(block);
    }

    void setBlock(Block block) {
        this.block = block;
    }

    /** The line in the IR file, or 0 for an instruction that we made. */
    public int line() {
        return line;
    }

    public int column() {
        return column;
    }

    public void setPosition(int line, int column) {
        this.line = line;
        this.column = column;
    }

    public boolean isPhi() {
        return operation instanceof Operation.Phi;
    }

    /** A debug record or a call of {@code llvm.dbg.*}: its operands do not count as uses. */
    public boolean isDebug() {
        return operation.calls("llvm.dbg")
                || (operation instanceof Operation.Verbatim verbatim
                        && verbatim.opcode().startsWith("#dbg_"));
    }

    /** The value that this phi takes from a predecessor. */
    public Value incoming(Block predecessor) {
        return operands.get(blocks.indexOf(predecessor));
    }

    public void addIncoming(Value value, Block predecessor) {
        operands.add(value);
        blocks.add(predecessor);
    }

    public void removeIncoming(Predicate<Block> unwanted) {
        for (int i = blocks.size() - 1; i >= 0; i--) {
            if (unwanted.test(blocks.get(i))) {
                blocks.remove(i);
                operands.remove(i);
            }
        }
    }

    /** The result of an instruction that is known to have one. */
    public Local value() {
        return requireNonNull(result);
    }

    /** The same instruction with a new result, in no block yet. */
    public Instruction copy() {
        Instruction copy = new Instruction(result == null ? null : result.twin(), operation, operands, blocks);
        copy.setAttachments(attachments);
        copy.setPosition(line, column);
        return copy;
    }

    /** The instruction that defines a value; null for an argument or a constant. */
    public static @Nullable Instruction defining(Value value) {
        return value instanceof Local local ? local.definition() : null;
    }
}
