package dev.loopwright.ir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/** A basic block. The name is a hint: the printer makes names unique. */
public final class Block {
    private final String name;
    private final List<Instruction> instructions = new ArrayList<>();

    public Block(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }

    public List<Instruction> instructions() {
        return Collections.unmodifiableList(instructions);
    }

    public void add(Instruction instruction) {
        add(instructions.size(), instruction);
    }

    public void add(int index, Instruction instruction) {
        instruction.setBlock(this);
        instructions.add(index, instruction);
    }

    public boolean removeIf(Predicate<Instruction> unwanted) {
        return instructions.removeIf(unwanted);
    }

    public List<Instruction> phis() {
        return instructions.stream().takeWhile(Instruction::isPhi).toList();
    }

    public Instruction terminator() {
        return instructions.get(instructions.size() - 1);
    }

    /** One entry for each edge, so a block may appear twice. */
    public List<Block> successors() {
        return terminator().blocks();
    }

    @Override
    public String toString() {
        return "%" + name;
    }

    public void removeLast() {
        instructions.remove(instructions.size() - 1);
    }
}
