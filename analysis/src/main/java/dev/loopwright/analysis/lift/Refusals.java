package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.verdict.Mentions;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.nest.Node;

/** Why a loop is not lifted. */
final class Refusals {
    private Refusals() {}

    static Message tooLarge(String what) {
        return Message.named("NestTooLarge")
                .text("the nest has {Excess}")
                .with("Excess", what)
                .remedy("move parts of it into functions that are not inlined");
    }

    static Message uncounted(SourceLocation test, boolean hasCounter) {
        Message unknown = Message.named("UncountedLoop")
                .text("the number of iterations is not known when the loop starts, by {ExitTest}")
                .with("ExitTest", "its exit test", test);
        return hasCounter
                ? unknown.remedy(
                        "count in equal steps, in an int or a wider type, up to a bound that the loop does not change")
                : unknown.minor();
    }

    static Message earlyExit(SourceLocation exit, boolean hasInnerLoop) {
        Message several = Message.named("EarlyExit")
                .text("the loop has more than one way out, such as {Exit}")
                .with("Exit", "the branch", exit);
        return hasInnerLoop
                ? several.text(", so the loops inside it are optimized on their own")
                        .remedy("find where to stop in a loop of its own, before this one")
                : several.text(", and is no plain search through memory").minor();
    }

    static Message untestableCheck(SourceLocation check) {
        return Message.named("UntestableCheck")
                .text("{Check} may end the program or throw, and no test before the loop can tell that it will not")
                .with("Check", "the check", check)
                .remedy("check the data in a loop of its own");
    }

    static Message endless() {
        return Message.named("UncountedLoop").text("the loop never ends").minor();
    }

    static Message irreducible(SourceLocation jump) {
        return Message.named("IrreducibleFlow")
                .text("{Jump} enters a cycle in its middle")
                .with("Jump", "the jump", jump)
                .remedy("give the cycle one entry");
    }

    static Message unwinding() {
        return Message.named("UnusualEntry")
                .text("the loop is entered straight from a call that may throw")
                .minor();
    }

    static Message vectorized() {
        return Message.named("AlreadyVectorized")
                .text("the loop is vectorized already")
                .remedy("make the IR with '-O2 -flto=thin'");
    }

    static Message fallback() {
        return Message.named("Fallback")
                .text("the loop is the fallback of a nest that Loopwright has optimized before")
                .minor();
    }

    static Message varying(Node user) {
        return Mentions.with(Message.named("VaryingShape"), "Statement", user)
                .text(
                        "{Statement} uses a pointer or a size that changes from one iteration of this loop to the next, so the loops inside it are optimized on their own")
                .remedy("use one flat array, with rows of one length");
    }

    static Message noRows() {
        return Message.named("VaryingShape").text("the loop reads no table of rows that can be checked before it");
    }

    static Message tableChanges() {
        return Message.named("VaryingShape")
                .text(
                        "the rows can be checked only within one iteration of this loop, so the loops inside it are optimized on their own");
    }
}
