package dev.loopwright.engine;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Type;
import java.util.Optional;
import java.util.stream.Stream;

/** Why a function is left alone as a whole, and what was guessed about it. */
final class FunctionReasons {
    static final Reason NO_TRIPLE = Message.named("NoTargetTriple")
            .text("the file names no target, so 64-bit pointers and 128-bit vectors are assumed;"
                    + " set 'target' in the config to do better");

    static final Reason REPAIRED = Message.named("Repaired")
            .text("the loops stay as they are, but what would keep LLVM from unrolling or vectorizing them is gone");

    private FunctionReasons() {}

    static Optional<Reason> refusal(Function function) {
        if (function.attributes().has("optnone")) {
            return Optional.of(Message.named("OptNone")
                    .text("the function is marked optnone, as at -O0")
                    .remedy("make the IR with '-O2 -flto=thin'"));
        }
        if (function.attributes().has("optdebug")) {
            return Optional.of(Message.named("OptDebug")
                    .text("the function is marked optdebug, and an optimized nest cannot be stepped through"));
        }
        if (function.attributes().has("minsize")) {
            return Optional.of(
                    Message.named("MinSize")
                            .text(
                                    "the function is compiled for the least size, as at -Oz, and an optimized nest keeps its original beside it"));
        }
        if (function.layout().pointerBits() == 0) {
            return Optional.of(
                    Message.named("NarrowPointers")
                            .text(
                                    "only targets with 64-bit pointers are optimized, and those with 32-bit ones if the file has a 'target datalayout'"));
        }
        // LLVM cannot split a coroutine that takes stack memory on only some of its paths.
        return function.obstacle()
                .or(() -> Optional.of("the suspension points of a coroutine; move the loops into a plain function")
                        .filter(unused -> function.attributes().has("presplitcoroutine")))
                .map(what -> Message.named("UnfamiliarFunction")
                        .text("the function is left as it is, because it holds {Construct}")
                        .with("Construct", what));
    }

    /** Where a value's precision depends on whether it stays in a register, any change to the code may change results. */
    static Optional<Reason> excessPrecision(Function function, Target target) {
        boolean floating = function.instructions().stream()
                .flatMap(each -> Stream.concat(Stream.ofNullable(each.result()), each.operands().stream()))
                .anyMatch(value -> value.type().scalar() instanceof Type.Floating);
        return floating && target.hasExcessPrecision()
                ? Optional.of(Message.named("ExcessPrecision")
                        .text("x87 arithmetic rounds wherever a value leaves its register")
                        .remedy("compile with -msse2 -mfpmath=sse"))
                : Optional.empty();
    }

    static Reason unknownTarget(String triple) {
        return Message.named("UnknownTarget")
                .text("no target module knows '{Triple}'; those for x86, ARM and RISC-V are built in")
                .with("Triple", triple);
    }

    static Reason fault(OptimizerFault fault) {
        return Message.named("OptimizerFault")
                .text("the function is kept as it was, because {Fault}")
                .with("Fault", String.valueOf(fault.getMessage()));
    }
}
