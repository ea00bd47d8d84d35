package dev.loopwright.analysis.dependence;

import dev.loopwright.analysis.verdict.Mentions;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.Attachments;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A statement that nothing may move across. */
public record SideEffect(Node.Opaque statement, Cure cure) implements Reason {
    /** The functions of C and POSIX that take and give only numbers, and yet act on the world. */
    private static final Pattern WITH_EFFECTS = Pattern.compile(
            "putw?char(_unlocked)?|close|dup2?|lseek(64)?|f(data)?sync|isatty|kill|raise|u?sleep|alarm|arc4random_uniform|fe(set|test|clear|raise)\\w+|lgamma[fl]?");

    /** From the easiest on. */
    public enum Cure {
        NO_ERRNO,
        DECLARE_CONST,
        PLAIN_ACCESS,
        NONE
    }

    /** Around a call that lifting took in, a pass can only tell whether it is one of the math library. */
    public SideEffect(Node.Opaque statement) {
        this(
                statement,
                statement.effect() == Node.Opaque.Effect.ANY
                        ? cureOfCall(
                                statement.operation(),
                                statement.assigned().map(Scalar::type),
                                statement.operands().stream().map(Operand::type).toList())
                        : Cure.NO_ERRNO);
    }

    public static SideEffect of(Function function, Instruction it, boolean onlySetsErrno) {
        Node.Opaque statement = new Node.Opaque(
                Optional.empty(), it.operation(), List.of(), new Origin(function.locate(it), Attachments.NONE));
        Optional<Type> used = Optional.ofNullable(it.result())
                .filter(result -> function.instructions().stream()
                        .anyMatch(user -> !user.isDebug() && user.operands().contains(result)))
                .map(Local::type);
        boolean isVolatile = it.operation() instanceof Operation.Verbatim verbatim
                && verbatim.pieces().get(0).matches("(load|store) volatile.*");
        return new SideEffect(
                statement,
                onlySetsErrno
                        ? Cure.NO_ERRNO
                        : isVolatile
                                ? Cure.PLAIN_ACCESS
                                : cureOfCall(
                                        it.operation(),
                                        used,
                                        it.operands().stream().map(Value::type).toList()));
    }

    /** Only a function from numbers to a number that is used can be free of effects. */
    private static Cure cureOfCall(Operation operation, Optional<Type> result, List<Type> arguments) {
        return operation instanceof Operation.Call
                        && !operation.calls("llvm")
                        && result.isPresent()
                        && !arguments.isEmpty()
                        && Stream.concat(result.stream(), arguments.stream())
                                .allMatch(type -> type instanceof Type.Int || type instanceof Type.Floating)
                        && !WITH_EFFECTS.matcher(operation.callee()).matches()
                ? Cure.DECLARE_CONST
                : Cure.NONE;
    }

    @Override
    public Message message() {
        Message message = Mentions.with(Message.named("SideEffect"), "Statement", statement);
        return switch (cure) {
            case NO_ERRNO ->
                message.text("{Statement} may set errno").remedy("if nothing reads that, compile with -fno-math-errno");
            case DECLARE_CONST ->
                message.text("{Statement} may have any effect")
                        .remedy("if it only computes its result from its arguments, declare it __attribute__((const))");
            case PLAIN_ACCESS ->
                message.text("{Statement} must keep its place")
                        .remedy("if it need not happen in each iteration, move it out of the loop");
            case NONE -> message.text("{Statement} must keep its place").minor();
        };
    }
}
