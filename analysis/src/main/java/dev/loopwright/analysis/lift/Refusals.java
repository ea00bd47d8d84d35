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
                .text("the nest has {Excess}; move parts of it into functions of their own")
                .with("Excess", what);
    }

    static Message uncounted(SourceLocation test) {
        return Message.named("UncountedLoop")
                .text(
                        "the number of iterations is not known when the loop starts: {ExitTest} must compare a counter that takes equal steps, and is wide enough not to wrap, with a bound that the loop does not change")
                .with("ExitTest", "its exit test (line " + test.line() + ")", test);
    }

    static Message earlyExit(SourceLocation exit) {
        return Message.named("EarlyExit")
                .text(
                        "the loop has more than one way out, such as {Exit}; only a loop that steps through memory, and holds no other loop and no call, may leave early")
                .with("Exit", "the branch on line " + exit.line(), exit);
    }

    static Message untestableCheck(SourceLocation check) {
        return Message.named("UntestableCheck")
                .text(
                        "{Check} may end the program or throw, and no test before the loop can tell that it will not; check the data in a loop of its own")
                .with("Check", "the check on line " + check.line(), check);
    }

    static Message endless() {
        return Message.named("UncountedLoop").text("the loop never ends");
    }

    static Message irreducible(SourceLocation jump) {
        return Message.named("IrreducibleFlow")
                .text("{Jump} enters a cycle in its middle; give the cycle one entry")
                .with("Jump", "the jump on line " + jump.line(), jump);
    }

    static Message unwinding() {
        return Message.named("UnusualEntry").text("the loop is entered straight from a call that may throw");
    }

    static Message vectorized() {
        return Message.named("AlreadyVectorized")
                .text(
                        "the loop is vectorized already; make the IR with '-O2 -fno-unroll-loops -fno-vectorize -fno-slp-vectorize', or with '-O1'");
    }

    static Message fallback() {
        return Message.named("Fallback")
                .text("the loop is the fallback of a nest that Loopwright has optimized before");
    }

    static Message varying(Node user) {
        return Mentions.with(Message.named("VaryingShape"), "Statement", user)
                .text(
                        "{Statement} uses a pointer or a size that changes from one iteration of this loop to the next, so the loops inside it are optimized on their own; one flat array would let them move together");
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
