package dev.loopwright.transform;

import dev.loopwright.analysis.dependence.Dependence;
import dev.loopwright.analysis.verdict.Mentions;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.nest.Node;

/** Why a band cannot run in a better order. */
final class OrderReasons {
    static final Message BOUNDS =
            Message.named("BoundsNotLinear").text("a bound is not linear in the counter that would move inside it");

    static final Message NO_GAIN = Message.named("NotProfitable")
            .text("another order is legal, but is estimated to be no faster")
            .minor();

    private OrderReasons() {}

    static Reason reversed(Dependence dependence) {
        return dependence.explain(Message.named("Dependence")
                .text("the better order would run {Sink} before {Source}, with directions {Direction}"));
    }

    static Reason strictSum(Node step) {
        return Mentions.with(
                Message.named("StrictReduction")
                        .text(
                                "{Statement} combines floating-point values across all of the loops, and another order would round differently"),
                "Statement",
                step);
    }

    static Reason carried(Node statement) {
        return Mentions.with(
                Message.named("CarriedValue").text("{Statement} hands a value from one iteration to the next"),
                "Statement",
                statement);
    }

    static Reason lastValue(Node statement) {
        return Mentions.with(
                Message.named("LastValue")
                        .text(
                                "the last value of {Statement} is used after the loops, and another order would end with a different one"),
                "Statement",
                statement);
    }

    static Reason uncounted(Node.Repeat loop) {
        SourceLocation test = loop.exitTest();
        return Message.named("ExitTest")
                .text("{Test} reads a value that is computed inside its loop and has no closed form")
                .with("Test", "the exit test", test);
    }

    static Reason between(Node statement) {
        return Refusals.about(
                statement,
                Message.named("StatementBetweenLoops")
                        .text("{Statement} stands between this loop and the one inside it"));
    }
}
