package dev.loopwright.ir.lower;

import dev.loopwright.ir.Attachments;
import dev.loopwright.ir.Attributes;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.Flags;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Moves a nest's new code into a function of its own. In one function with it, the original loops would get a larger
 * frame and fewer registers, and so be slower on every input that is left to them.
 */
final class Outliner {
    /** These give a function a calling convention or a place that another one could not share. */
    private static final Pattern BINDING =
            Pattern.compile("naked|interrupt|no_caller_saved_registers|strictfp|section|gc|partition|aarch64_.*");

    private static final Set<String> FUNCLET_PADS = Set.of("cleanuppad", "catchpad");

    private final Function caller;
    private final List<Block> region;
    private final Set<Local> contended;
    private final Set<Value> defined = new HashSet<>();

    /**
     * @param region entered at its first block, and left by the jump that ends its last
     * @param contended the pointers that other threads write through meanwhile
     */
    Outliner(Function caller, List<Block> region, Set<Local> contended) {
        this.contended = contended;
        this.caller = caller;
        this.region = region;
        instructions().stream()
                .map(Instruction::result)
                .filter(Objects::nonNull)
                .forEach(defined::add);
    }

    boolean isPossible() {
        return canSplit(caller)
                && inputs().stream().allMatch(input -> input.type().bits() > 0);
    }

    static boolean canSplit(Function caller) {
        return caller.attributes().values().keySet().stream()
                        .noneMatch(name -> BINDING.matcher(name).matches())
                && caller.instructions().stream()
                        .noneMatch(each -> each.operation() instanceof Operation.Verbatim verbatim
                                && FUNCLET_PADS.contains(verbatim.opcode()));
    }

    /** Returns the block that takes the region's place, and redirects the exit's phis to it. */
    Block outline(List<Instruction> exitPhis) {
        Block last = region.get(region.size() - 1);
        Instruction leave = last.terminator();
        Attachments place = instructions().stream()
                .map(each -> each.attachments().only("dbg"))
                .filter(each -> each.get("dbg").isPresent())
                .findFirst()
                .orElse(Attachments.NONE);
        List<Instruction> loads = new ArrayList<>();
        last.removeLast();
        Block call = new Block("lw.call");
        for (Instruction phi : exitPhis) {
            Value result = phi.incoming(last);
            phi.removeIncoming(last::equals);
            if (defined.contains(result)) {
                Local slot = new Local("lw.result", Type.PTR);
                caller.entry()
                        .add(0, new Instruction(slot, new Operation.Alloca(result.type(), 0), List.of(), List.of()));
                last.add(new Instruction(null, new Operation.Store(0), List.of(result, slot), List.of()));
                loads.add(new Instruction(
                        new Local("lw", result.type()), new Operation.Load(0), List.of(slot), List.of()));
                result = loads.get(loads.size() - 1).value();
            }
            phi.addIncoming(result, call);
        }
        last.add(new Instruction(null, new Operation.Return(), List.of(), List.of()));
        List<Local> inputs = inputs();
        Function helper = helper(inputs);
        Instruction enter = new Instruction(
                null, new Operation.Call("", helper.name(), Flags.NONE, "", List.of(), ""), inputs, List.of());
        enter.setAttachments(place);
        call.add(enter);
        loads.forEach(call::add);
        call.add(leave);
        return call;
    }

    private Function helper(List<Local> inputs) {
        Map<Local, Value> parameters = new LinkedHashMap<>();
        List<Local> arguments = new ArrayList<>();
        for (Local input : inputs) {
            arguments.add(new Local(
                    input.name().matches("[a-zA-Z][\\w.]*")
                            ? input.name() + ".in" + arguments.size()
                            : "in" + arguments.size(),
                    input.type()));
            parameters.put(input, arguments.get(arguments.size() - 1));
        }
        Function helper = caller.addHelper(
                arguments,
                inputs.stream()
                        .map(input ->
                                isUnshared(input, inputs) ? new Attributes(Map.of("noalias", "")) : Attributes.NONE)
                        .toList(),
                region);
        helper.replaceUses(parameters);
        return helper;
    }

    /** Whether the pointer is the region's only way to an array that is {@code restrict} or local. */
    private boolean isUnshared(Local pointer, List<Local> inputs) {
        List<Value> roots = inputs.stream()
                .filter(input -> input.type() instanceof Type.Pointer)
                .map(Outliner::rootOf)
                .toList();
        boolean allKnown = roots.stream().allMatch(root -> Instruction.defining(root) == null || isLocal(root))
                && instructions().stream()
                        .noneMatch(each -> each.result() != null
                                && each.value().type().scalar() instanceof Type.Pointer
                                && !isDerived(each));
        Value root = rootOf(pointer);
        return pointer.type() instanceof Type.Pointer
                && !contended.contains(pointer)
                && allKnown
                && Collections.frequency(roots, root) == 1
                && (isLocal(root) || (root instanceof Local argument && caller.argumentHas(argument, "noalias")));
    }

    /** Whether a pointer is made of other pointers, and so cannot be a copy that was stored earlier. */
    private static boolean isDerived(Instruction it) {
        Operation operation = it.operation();
        return operation instanceof Operation.Gep
                || operation instanceof Operation.Alloca
                || it.isPhi()
                || operation.calls("llvm.stacksave")
                || Stream.of(Opcode.SELECT, Opcode.INSERTELEMENT, Opcode.SHUFFLEVECTOR)
                        .anyMatch(operation::is);
    }

    private static boolean isLocal(Value root) {
        Instruction definition = Instruction.defining(root);
        return definition != null && definition.operation() instanceof Operation.Alloca;
    }

    private static Value rootOf(Value pointer) {
        Instruction definition = Instruction.defining(pointer);
        return definition != null && definition.operation() instanceof Operation.Gep
                ? rootOf(definition.operand(0))
                : pointer;
    }

    private List<Local> inputs() {
        return instructions().stream()
                .flatMap(each -> each.operands().stream())
                .filter(operand -> operand instanceof Local && !defined.contains(operand))
                .map(Local.class::cast)
                .distinct()
                .toList();
    }

    private List<Instruction> instructions() {
        return region.stream().flatMap(block -> block.instructions().stream()).toList();
    }
}
