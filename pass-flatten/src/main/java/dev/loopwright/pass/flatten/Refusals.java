package dev.loopwright.pass.flatten;

import dev.loopwright.analysis.verdict.Mentions;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;

/** Why two loops stay two. */
final class Refusals {
    static final Message RAGGED =
            Message.named("RaggedRows").text("the length of the inner loop changes from row to row");
    static final Message VECTORIZED =
            Message.named("AlreadyVectorized").text("a loop inside is vectorized already; run flatten before vplan");
    static final Message DISABLED =
            Message.named("Disabled").text("the loop's metadata allows only transformations that it asks for");
    static final Message COUNT_UNBOUNDED = Message.named("CountMayOverflow")
            .text("the product of the trip counts might overflow, and cannot be checked before the nest");
    static final Message LOSES_VECTORS = Message.named("NotProfitable")
            .text("the inner loop can be vectorized, while one long loop would depend on its earlier rows");
    static final Message BETTER_UNROLLED = Message.named("NotProfitable")
            .text("one long loop could not be vectorized, and the short inner loop is better unrolled");
    static final Message NOT_WORTH_A_COPY = Message.named("NotProfitable")
            .text("one long loop could not be vectorized, so it would not pay for its run-time check");

    private Refusals() {}

    static Reason counterAlone(Node user, String which) {
        return about(
                user,
                Message.named("CounterUsedAlone")
                        .text("{Statement} uses the {Counter} counter on its own")
                        .with("Counter", which));
    }

    static Reason acrossRows(Node user) {
        return about(
                user,
                Message.named("NotInRowOrder")
                        .text(
                                "{Statement} does not walk along rows in the inner loop and from row to row in the outer; interchange may change that"));
    }

    static Reason padded(Node user) {
        return about(
                user, Message.named("PaddedRows").text("{Statement} does not start each row where the last one ended"));
    }

    static Reason workBetween(Node statement) {
        return about(statement, Message.named("WorkBetweenLoops").text("{Statement} stands between the loops"));
    }

    static Reason unproved(Assumption assumption) {
        return Message.named("NeedsVersioning")
                .text("only a run-time check can tell that {Assumption}, and the option versioning is off")
                .with("Assumption", assumption.kind().meaning());
    }

    private static Reason about(Node statement, Message message) {
        return Mentions.with(message, "Statement", statement);
    }
}
