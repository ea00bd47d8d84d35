package dev.loopwright.pass.vplan;

import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.transform.Finding;
import dev.loopwright.transform.Schedule;

/** Words what became of one loop. */
record Remarks(Node.Loop loop) {
    static final Message NO_VECTORS = Message.named("NoVectorUnit")
            .text(
                    "not vectorized: the function's target features have no vectors; compile with -march=rv64gcv, or set 'target' in the config");
    static final Message NOTHING_LEFT =
            Message.named("NothingToVectorize").text("there is no counted scalar loop left to vectorize");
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
        Message message = costs(
                Message.named("Vectorized")
                        .text(Trees.hasLoop(loop.body()) ? "vectorized the outer loop" : "vectorized the loop")
                        .text(" with factor {Factor}; ")
                        .with("Factor", factor(chosen)),
                chosen,
                scalar);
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
        return costs(
                Message.named("Vectorized")
                        .text(
                                onlyExits
                                        ? "vectorized the loop up to its exit"
                                        : "vectorized the iterations between those that take a rare branch")
                        .text(", with factor {Factor}; ")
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

    private static Message costs(Message message, Candidate candidate, double scalar) {
        return message.text("the estimated cost is {Percent}% of that of scalar code")
                .with("Percent", Math.max(1, Math.round(100 * candidate.cycles() / scalar)));
    }

    Schedule refused(Schedule schedule, Reason reason) {
        return schedule.saying(
                loop.hints().has(LoopHints.Pragma.VECTORIZE_FORCED) ? Finding.Kind.FAILED : Finding.Kind.MISSED,
                loop.location(),
                reason.message().after(REFUSED));
    }

    static Message forbidden(LoopHints hints) {
        return hints.has(LoopHints.ForLlvm.VECTORIZED)
                ? Message.named("AlreadyVectorized")
                        .text(
                                "LLVM has vectorized it already; emit the IR with -fno-vectorize -fno-slp-vectorize -fno-unroll-loops")
                : Message.named("Disabled").text("its pragma or metadata forbids it");
    }
}
