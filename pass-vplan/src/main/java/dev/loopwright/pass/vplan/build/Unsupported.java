package dev.loopwright.pass.vplan.build;

import dev.loopwright.analysis.verdict.Mentions;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.nest.Node;

/** Ends the building of a plan. */
public final class Unsupported extends RuntimeException {
    private final transient Reason reason;

    private Unsupported(Reason reason) {
        super(null, null, false, false);
        this.reason = reason;
    }

    public static Unsupported because(String name, String text, Node statement) {
        return new Unsupported(Mentions.with(Message.named(name).text(text), "Statement", statement));
    }

    public Reason reason() {
        return reason;
    }
}
