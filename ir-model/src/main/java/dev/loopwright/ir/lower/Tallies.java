package dev.loopwright.ir.lower;

import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Node;
import java.util.List;
import java.util.Optional;

/** Where lowered code counts what it does, for a profile. Each count is a stack slot of 64 bits. */
public interface Tallies {
    Tallies NONE = new Tallies() {};

    /** How often a version was reached, and how often its fast arm ran. */
    record Arm(Local reached, Local taken) {}

    /** Runs once all checks before the nest have passed. */
    default List<Node> beforeNewCode() {
        return List.of();
    }

    /** How often a check sent the nest to its fallback. */
    default Optional<Local> failures(String check) {
        return Optional.empty();
    }

    default Optional<Arm> arm(String test) {
        return Optional.empty();
    }

    static List<Instruction> adding(Local slot, Value amount) {
        Instruction load = new Instruction(new Local("lw", Type.I64), new Operation.Load(0), List.of(slot), List.of());
        Instruction sum = new Instruction(
                new Local("lw", Type.I64), Operation.of(Opcode.ADD), List.of(load.value(), amount), List.of());
        return List.of(load, sum, new Instruction(null, new Operation.Store(0), List.of(sum.value(), slot), List.of()));
    }
}
