package dev.loopwright.ir.text;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.FlowGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Checks the structure of a function: phis against edges, operand types, calls of intrinsics, and that definitions dominate their uses. */
public final class Verifier {
    private final Function function;
    private final FlowGraph graph;
    private final Map<Instruction, Integer> positions = new HashMap<>();
    private final Map<Block, List<Block>> edges = new HashMap<>();

    private Verifier(Function function) {
        this.function = function;
        this.graph = FlowGraph.of(function);
        for (Block block : function.blocks()) {
            block.instructions().forEach(instruction -> positions.put(instruction, positions.size()));
            block.successors()
                    .forEach(successor -> edges.computeIfAbsent(successor, key -> new ArrayList<>())
                            .add(block));
        }
    }

    /** @throws IrException at the first fault */
    public static void verify(Function function) {
        Verifier verifier = new Verifier(function);
        function.blocks().forEach(verifier::check);
    }

    /** Has debug records say "optimized out" for a value that an edit removed, or moved out of their reach. */
    public static void forgetLostDebugValues(Function function) {
        Verifier verifier = new Verifier(function);
        for (Instruction record : function.instructions()) {
            if (record.isDebug()) {
                record.operands()
                        .replaceAll(value -> verifier.reaches(value, record) ? value : Value.poison(value.type()));
            }
        }
    }

    private void check(Block block) {
        require(
                !block.successors().contains(function.entry()),
                block.terminator(),
                "a branch leads to the entry block");
        int phis = block.phis().size();
        for (Instruction instruction :
                block.instructions().subList(phis, block.instructions().size())) {
            require(!instruction.isPhi(), instruction, "a phi must stand at the top of its block");
            for (Value operand : instruction.operands()) {
                if (!instruction.isDebug() && !reaches(operand, instruction)) {
                    throw undominated(operand, instruction);
                }
            }
            if (instruction.operation() instanceof Operation.Compare
                    || (instruction.operation() instanceof Operation.Simple simple
                            && simple.opcode().form() == Opcode.Form.BINARY)) {
                require(
                        instruction
                                .operand(0)
                                .type()
                                .equals(instruction.operand(1).type()),
                        instruction,
                        "the operands differ in type");
            } else if (instruction.operation() instanceof Operation.Call call && call.calls("llvm")) {
                function.globals()
                        .parametersOf(call.callee())
                        .ifPresent(declared -> checkArguments(instruction, declared));
            }
        }
        block.phis().forEach(this::checkPhi);
    }

    /** Any other function may be called with any signature, but an intrinsic may not. */
    private static void checkArguments(Instruction call, List<Type> declared) {
        require(
                declared.size() == call.operands().size()
                        && IntStream.range(0, declared.size())
                                .allMatch(i -> declared.get(i).bits() == 0
                                        || declared.get(i)
                                                .equals(call.operand(i).type())),
                call,
                "the arguments differ from the declaration of '@"
                        + call.operation().callee() + "'");
    }

    private void checkPhi(Instruction phi) {
        require(
                counts(phi.blocks()).equals(counts(edges.getOrDefault(phi.block(), List.of()))),
                phi,
                "a phi needs one entry for each edge into its block");
        for (int i = 0; i < phi.operands().size(); i++) {
            Instruction end = phi.blocks().get(i).terminator();
            if (!end.equals(Instruction.defining(phi.operand(i))) && !reaches(phi.operand(i), end)) {
                throw undominated(phi.operand(i), phi);
            }
            require(
                    phi.value().type().bits() == 0
                            || phi.operand(i).type().equals(phi.value().type()),
                    phi,
                    "an entry differs in type from its phi");
        }
    }

    private static Map<Block, Long> counts(List<Block> blocks) {
        return blocks.stream().collect(Collectors.groupingBy(block -> block, Collectors.counting()));
    }

    private boolean reaches(Value value, Instruction user) {
        Instruction definition = Instruction.defining(value);
        if (definition == null) {
            return !(value instanceof Local) || function.arguments().contains(value);
        }
        Integer defined = positions.get(definition);
        if (defined == null || !graph.contains(user.block())) {
            return defined != null;
        }
        return definition.block().equals(user.block())
                ? defined < positions.getOrDefault(user, 0)
                : graph.dominates(definition.block(), user.block());
    }

    private static IrException undominated(Value value, Instruction user) {
        return new IrException(user.line(), user.column(), "'" + value + "' is not defined on every path to this use");
    }

    private static void require(boolean holds, Instruction instruction, String problem) {
        if (!holds) {
            throw new IrException(instruction.line(), instruction.column(), problem);
        }
    }
}
