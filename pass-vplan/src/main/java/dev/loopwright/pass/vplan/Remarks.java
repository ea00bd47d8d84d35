package dev.loopwright.pass.vplan;

import dev.loopwright.analysis.dependence.SideEffect;
import dev.loopwright.analysis.verdict.Mentions;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.transform.Finding;
import dev.loopwright.transform.Schedule;

/** Words what became of one loop. */
record Remarks(Node.Loop loop) {
    static final Message NO_VECTORS =
            Message.named("NoVectorUnit").text("not vectorized: the function's target features have no vectors");
    static final Message NOTHING_LEFT = Message.named("NothingToVectorize")
            .text("there is no counted scalar loop left to vectorize")
            .minor();
    static final Message LEFT_TO_LLVM =
            Message.named("LeftToLlvm").text("this plain inner loop is left to LLVM's vectorizer");
    static final Message REPLACED_BY_LLVM = Message.named("NoLoopLeft")
            .text("LLVM is expected to unroll this loop, or to call memset or memcpy in its place");
    static final Message UP_TO_LLVM = Message.named("UpToLlvm")
            .text(
                    "our vector code is estimated to gain too little over what LLVM makes of this loop, which may or may not be vector code");
    static final Message CUT = Message.named("CutAtCrossing")
            .text(
                    "cut the loop where two of its accesses pass each other, which leaves independent iterations on both sides");
    static final Message HOISTED = Message.named("Hoisted")
            .text("moved a load or a call that does not change out of the loop, so that LLVM can vectorize it");
    static final Message INTERIOR = Message.named("CutAtBorders")
            .text("cut the edges off the loop, so that the rest needs no test of a border");
    static final Message UNDIVIDED =
            Message.named("Hoisted").text("replaced a division of the loop's counter by counting");
    static final Message FOR_SIZE =
            Message.named("OptSize").text("it would take three times the code, and the function is compiled for size");
    static final String REFUSED = "loop not vectorized: ";

    Message vectorized(Candidate chosen, double scalar) {
        Message done = Message.named("Vectorized")
                .text(Trees.hasLoop(loop.body()) ? "vectorized the outer loop" : "vectorized the loop")
                .text(" with factor {Factor}")
                .with("Factor", factor(chosen));
        // A tile is priced as a whole, and the cost of one of its loops says nothing.
        Message message =
                loop.hints().lanes().isPresent() ? done.text(", as its tile asks") : withCost(done, chosen, scalar);
        Candidate.Permutes left = Candidate.Permutes.in(chosen.plan());
        return chosen.made().reverses() == 0
                ? message
                : message.text(
                                "; reverses: {ReversesGone} went, {ReversesLeft} stayed; splices: {SplicesGone} went, {SplicesLeft} stayed")
                        .with("ReversesGone", Math.max(0, chosen.made().reverses() - left.reverses()))
                        .with("ReversesLeft", left.reverses())
                        .with("SplicesGone", chosen.made().splices() - left.splices())
                        .with("SplicesLeft", left.splices());
    }

    Message between(boolean onlyExits, Candidate chosen, double scalar) {
        return withCost(
                Message.named("Vectorized")
                        .text(
                                onlyExits
                                        ? "vectorized the loop up to its exit"
                                        : "vectorized the iterations between those that take a rare branch")
                        .text(", with factor {Factor}")
                        .with("Factor", factor(chosen)),
                chosen,
                scalar);
    }

    String step(Candidate chosen) {
        return "vectorize " + loop.counter().name() + " by " + factor(chosen);
    }

    private static String factor(Candidate chosen) {
        return (chosen.prices().unit().scalable() ? "vscale x " : "")
                + chosen.prices().factor();
    }

    static Message shortRows(int lanes) {
        return Message.named("ShortRows")
                .text("at sizes too small for restructuring, this loop runs in {Lanes} lanes")
                .with("Lanes", lanes);
    }

    static Message unprofitable(Candidate best, double scalar) {
        return costs(Message.named("NotProfitable"), best, scalar);
    }

    /** Code that is estimated to be slower is made only on demand. */
    private Message withCost(Message done, Candidate chosen, double scalar) {
        Message priced = costs(done.text("; "), chosen, scalar);
        return chosen.cycles() < scalar
                ? priced
                : priced.text(
                        loop.hints().has(LoopHints.Pragma.VECTORIZE_FORCED)
                                ? ", but its pragma demands vectors"
                                : ", but costs are to be ignored");
    }

    private static Message costs(Message message, Candidate candidate, double scalar) {
        return message.text("the estimated cost is {Percent}% of that of scalar code")
                .with("Percent", Math.max(1, Math.round(100 * candidate.cycles() / scalar)));
    }

    Schedule refused(Schedule schedule, Reason reason) {
        // Without errno, the call would still be one.
        Message message = (reason instanceof SideEffect call && call.cure() == SideEffect.Cure.NO_ERRNO
                        ? Mentions.with(
                                Message.named("SideEffect")
                                        .text(
                                                "{Statement} may set errno, and has no vector form that gives the same bits"),
                                "Statement",
                                call.statement())
                        : reason.message())
                .after(REFUSED);
        return loop.hints().has(LoopHints.Pragma.VECTORIZE_FORCED)
                ? schedule.saying(Finding.Kind.FAILED, loop.location(), message)
                : schedule.missed(loop.location(), loop.hints().has(LoopHints.Role.SMALL) ? message.minor() : message);
    }

    static Message forbidden(LoopHints hints) {
        return hints.has(LoopHints.ForLlvm.VECTORIZED)
                ? Message.named("AlreadyVectorized")
                        .text("LLVM has vectorized it already")
                        .remedy("make the IR with '-O2 -flto=thin'")
                : Message.named("Disabled").text("its pragma or metadata forbids it");
    }
}
