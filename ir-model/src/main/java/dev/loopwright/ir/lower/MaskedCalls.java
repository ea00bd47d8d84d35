package dev.loopwright.ir.lower;

import dev.loopwright.ir.Globals;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * LLVM 22 gives a masked access its alignment as an attribute, as the tree does, and earlier releases as an operand. All
 * of them read the older form, unless the file declares the intrinsic in the newer one.
 */
final class MaskedCalls {
    private static final Pattern MASKED = Pattern.compile("llvm\\.masked\\.(load|store|gather|scatter)\\..*");

    private MaskedCalls() {}

    /** The instruction, in the form that its file can hold. */
    static Instruction spelled(Instruction it, Globals globals) {
        if (!(it.operation() instanceof Operation.Call call)
                || !MASKED.matcher(call.callee()).matches()
                || globals.parametersOf(call.callee())
                        .filter(declared -> declared.size() == it.operands().size())
                        .isPresent()) {
            return it;
        }
        int pointer = call.argumentAttributes().size() - 1;
        int align = Integer.parseInt(
                call.argumentAttributes().get(pointer).replace("align", "").strip());
        List<Value> operands = new ArrayList<>(it.operands());
        operands.add(pointer + 1, Value.of(Type.I32, align));
        return new Instruction(it.result(), Operation.call(call.callee()), operands, List.of());
    }
}
