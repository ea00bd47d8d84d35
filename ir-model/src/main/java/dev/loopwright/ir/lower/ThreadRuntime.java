package dev.loopwright.ir.lower;

import dev.loopwright.ir.Function;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.ir.text.IrModule;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The routines that hand the parts of a shared loop to OpenMP's threads. Each file that needs them gets its own copy. */
public final class ThreadRuntime {
    /** A symbol of each object file that holds them. */
    public static final String WORKER = "loopwright.threads.work";

    static final String ENTRY = "loopwright.threads.share";

    private static final Pattern DECLARATION = Pattern.compile("(?m)^declare [^@]*@(\\w+)\\(.*\n");
    private static final Pattern GLOBAL = Pattern.compile("@\"?([\\w.$]+)");

    private ThreadRuntime() {}

    /** They find {@code errno} as glibc and musl keep it, and count with atomics of 64 bits. */
    public static boolean serves(Function function) {
        return function.layout().triple().matches(".*linux(?!.*android).*")
                && function.layout().pointerBits() == Long.SIZE
                && Outliner.canSplit(function);
    }

    /** Whether the statement might mean something else on another thread: by a thread-local variable, or a call that could ask for one. */
    public static boolean dependsOnItsThread(Node statement, Function function) {
        boolean asks = statement instanceof Node.Compute call
                && call.operation() instanceof Operation.Call
                && (call.operands().isEmpty() || call.target().type() instanceof Type.Pointer)
                && (!call.operation().calls("llvm") || call.operation().calls("llvm.thread.pointer"));
        return asks
                || Stream.concat(
                                statement.operands().stream()
                                        .flatMap(operand -> operand instanceof Operand.Invariant constant
                                                ? Stream.of(constant.value())
                                                : Stream.empty()),
                                Trees.symbolsOf(statement.operands())
                                        .flatMap(symbol -> symbol instanceof Symbol.Parameter parameter
                                                ? Stream.of(parameter.value())
                                                : Stream.empty()))
                        .anyMatch(value -> isThreadLocal(value, function));
    }

    private static boolean isThreadLocal(Value value, Function function) {
        return value instanceof Value.Global global
                ? function.globals().isThreadLocal(global.name())
                : GLOBAL.matcher(value.toString())
                        .results()
                        .anyMatch(name -> function.globals().isThreadLocal(name.group(1)));
    }

    public static void addIfCalled(IrModule module) {
        if (module.newCodeCalls(ENTRY) && !module.has(ENTRY)) {
            module.append(DECLARATION
                    .matcher(text().replaceAll("(?m)^ *;.*\n", ""))
                    .replaceAll(line -> module.has(line.group(1)) ? "" : "$0"));
        }
    }

    private static String text() {
        try (InputStream text = Objects.requireNonNull(ThreadRuntime.class.getResourceAsStream("threads.ll"))) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
