package dev.loopwright.transform;

import dev.loopwright.analysis.dependence.Dependence;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.verdict.Mentions;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Node;
import java.util.function.Predicate;

/** The reasons that several transformations share. */
final class Refusals {
    static final Message NOT_A_TRIANGLE =
            Message.named("BoundsNotLinear").text("the inner loop covers neither a rectangle nor a triangle");
    static final Message SCALAR_ESCAPES =
            Message.named("CarriedValue").text("a scalar passes from one iteration to the next, or out of the loops");
    static final Message VALUE_BETWEEN = Message.named("ValueBetweenLoops")
            .text(
                    "the inner loop needs a bound or a value from memory that is only valid once per iteration of this loop");

    private Refusals() {}

    static Message about(Node statement, Message message) {
        return Mentions.with(message, "Statement", statement);
    }

    static Message workBetween(Node statement) {
        return about(statement, Message.named("WorkBetweenLoops").text("{Statement} stands between the loops"));
    }

    /** Goes on unless one of the dependences would be broken. The text names {@code {Source}} and {@code {Sink}}. */
    static Verdict<Schedule> unlessAny(
            Schedule schedule, Dependences dependences, Predicate<Dependence> broken, String text) {
        return dependences.all().stream()
                .filter(broken)
                .findFirst()
                .map(dependence -> Verdict.<Schedule>refuse(
                        dependence.explain(Message.named("Dependence").text(text))))
                .orElse(Verdict.of(schedule));
    }
}
