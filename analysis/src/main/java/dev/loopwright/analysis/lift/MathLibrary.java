package dev.loopwright.analysis.lift;

import dev.loopwright.ir.Attributes;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The functions of C's math library whose only effect is to set {@code errno}. */
enum MathLibrary {
    /** They set {@code EDOM} or nothing. */
    DOMAIN("sqrt|acosh?|cos"),
    /** They set {@code ERANGE} or nothing. */
    RANGE("exp(2|10|m1)?|(sin|cos|tan)h|atan|asinh|erfc?|hypot|cbrt|fdim|ldexp|scalbl?n"),
    EITHER("log(2|10|1p|b)?|pow|a?sin|tan|atanh|atan2|fmod|remainder|tgamma|l?l?r(ound|int)");

    private final Pattern names;

    MathLibrary(String names) {
        this.names = Pattern.compile("(" + names + ")[fl]?");
    }

    /** Empty also for a function that only has such a name, as under {@code -fno-builtin}. */
    static Optional<MathLibrary> of(Function function, Instruction it) {
        if (!(it.operation() instanceof Operation.Call call)
                || it.result() == null
                || it.operands().stream().anyMatch(operand -> operand.type() instanceof Type.Pointer)) {
            return Optional.empty();
        }
        return Stream.of(values())
                .filter(kind -> kind.names.matcher(call.callee()).matches())
                .findFirst()
                .filter(kind -> isBuiltIn(function, call));
    }

    private static boolean isBuiltIn(Function function, Operation.Call call) {
        Attributes all = function.globals().attributesOf(call).plus(function.attributes());
        return !function.globals().isDefined(call.callee())
                && Stream.of("nobuiltin", "strictfp", "no-builtins", "no-builtin-" + call.callee())
                        .noneMatch(all::has);
    }
}
