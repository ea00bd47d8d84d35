package dev.loopwright.analysis.order;

import dev.loopwright.analysis.dependence.Dependence;
import dev.loopwright.analysis.verdict.Mentions;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.nest.Node;

/** Why a band cannot run in a better order. */
final class OrderReasons {
    static final Message BOUNDS =
            Message.named("BoundsNotLinear").text("a bound is not linear in the counter that would move inside it");

    private OrderReasons() {}

    static Reason reversed(Dependence dependence) {
        return dependence.explain(Message.named("Dependence")
                .text("the better order would run {Sink} before {Source}, with directions {Direction}"));
    }

    static Reason strictSum(Node step) {
        return Mentions.with(
                Message.named("StrictReduction")
                        .text(
                                "{Statement} combines floating-point values across all of the loops, and another order would round differently; -fassociative-math allows that"),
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
}
