package dev.loopwright.analysis.dependence;

import dev.loopwright.analysis.verdict.Mentions;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.nest.Node;
import java.util.regex.Pattern;

/** A statement that nothing may move across. */
public record SideEffect(Node.Opaque statement) implements Reason {
    private static final Pattern SETS_ERRNO = Pattern.compile(
            "(sqrt|cbrt|pow|exp|exp2|expm1|log|log2|log10|log1p|a?(sin|cos|tan)h?|atan2|hypot|fmod|erfc?|l?l?r(ound|int))[fl]?");

    @Override
    public Message message() {
        String callee = statement.operation().callee();
        String remedy = SETS_ERRNO.matcher(callee).matches()
                ? "it may set errno; compile with -fno-math-errno"
                : callee.isEmpty() || callee.startsWith("llvm.")
                        ? "move it out of the loop"
                        : "let it be inlined, or declare it __attribute__((const))";
        return Mentions.with(Message.named("SideEffect"), "Statement", statement)
                .text("{Statement} must keep its place among all other effects: " + remedy);
    }
}
