package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.cost.Works;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.lower.Intrinsics;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A harmless scalar operation in every lane, live or not. */
public record Widen(Operation operation) implements Action {
    @Override
    public Role role() {
        return Role.LANEWISE;
    }

    @Override
    public String describe(Notation notation) {
        if (operation instanceof Operation.Simple simple) {
            return simple.opcode().name().toLowerCase(Locale.ROOT);
        } else if (operation instanceof Operation.Compare compare) {
            return "compare " + compare.comparison().name().toLowerCase(Locale.ROOT);
        }
        return operation instanceof Operation.Call ? intrinsic() : "address";
    }

    /** The callee without its prefix and its type. */
    public String intrinsic() {
        return operation.callee().replaceFirst("^@?llvm\\.", "").replaceFirst("\\.b?[if]\\d+$", "");
    }

    @Override
    public double cycles(Recipe recipe, Prices prices) {
        if (operation.is(Opcode.FNEG)) {
            // Nearly always part of the instruction that uses it.
            return 0;
        }
        boolean onMasks =
                recipe.element().equals(Type.I1) && recipe.input(0).element().equals(Type.I1);
        return prices.of(onMasks ? Work.MASK : Works.of(operation, recipe.element()), recipe.bits());
    }

    @Override
    public void emit(Recipe recipe, Emitter emitter) {
        Type.Vector type = emitter.vector(recipe.element());
        Operand[] operands = recipe.inputs().stream()
                .map(input -> input.action() instanceof Splat splat && staysScalar(recipe, input)
                        ? splat.value()
                        : emitter.valueOf(input))
                .toArray(Operand[]::new);
        if (isPlainFusedSum(recipe) && emitter.isNestedUnderLength(recipe)) {
            // A short row leaves most lanes dead for a whole inner loop, and only an optimizing backend sees that
            // alone.
            Operand[] limited = {operands[0], operands[1], operands[2], emitter.splat(Code.TRUE), emitter.live()};
            emitter.define(recipe, emitter.compute(type, calling("vp.fmuladd", type), limited));
        } else {
            Operation widened = operation instanceof Operation.Call ? calling(intrinsic(), type) : operation;
            emitter.define(recipe, emitter.compute(type, widened, operands));
        }
    }

    private Operation calling(String intrinsic, Type.Vector type) {
        return new Operation.Call(
                Intrinsics.call(intrinsic, type).callee(), ((Operation.Call) operation).flags(), List.of());
    }

    /** A field number of an address, and the flag of an intrinsic such as abs. */
    private boolean staysScalar(Recipe recipe, Recipe input) {
        return input.constant().isPresent()
                && (operation instanceof Operation.Gep
                        || (operation instanceof Operation.Call
                                && Set.of("abs", "ctlz", "cttz").contains(intrinsic())
                                && !input.element().equals(recipe.element())));
    }

    /** The backend merges a negation or an extension into a sum only if neither has a length. */
    private boolean isPlainFusedSum(Recipe recipe) {
        return operation.calls("llvm.fmuladd")
                && recipe.inputs().stream().noneMatch(input -> input.is(Opcode.FNEG) || input.is(Opcode.FPEXT));
    }
}
