package dev.loopwright.pass.vplan;

import dev.loopwright.pass.Option;
import dev.loopwright.pass.Options;

/** The options of the pass. */
record Settings(boolean eliminate, boolean stride, boolean eliminateAgain, TailFolding tail) {
    enum TailFolding {
        EVL,
        MASK
    }

    static final Option<Boolean> ELIMINATE =
            Option.flag("eliminate-reverses", true, "Cancel reverses against each other.");
    static final Option<Boolean> STRIDE = Option.flag(
            "reverse-by-stride", true, "Replace an access and its reverse by a negative stride where that is cheaper.");
    static final Option<Boolean> ELIMINATE_AGAIN =
            Option.flag("eliminate-splices", true, "Cancel the splices that an explicit vector length introduces.");
    static final Option<TailFolding> TAIL =
            Option.choice("tail-folding", TailFolding.EVL, "How scalable vectors handle the last iterations.");

    static Settings of(Options options) {
        return new Settings(
                options.get(ELIMINATE), options.get(STRIDE), options.get(ELIMINATE_AGAIN), options.get(TAIL));
    }
}
