package dev.loopwright.pass;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.SourceLocation;
import java.util.function.Supplier;

/** What a pass may ask and say while it works on one nest. Its remarks bear its name. */
@PublicApi
public interface PassContext {
    Target target();

    Analyses analyses();

    /** Whether to apply each legal transformation whatever it costs, so that tests reach the rewritten code. */
    boolean ignoreCost();

    /** Reports what was done. */
    void applied(SourceLocation location, Reason reason);

    /** Reports why something was not done, and what the user could change. */
    void missed(SourceLocation location, Reason reason);

    /** Reports a fact that calls for no action, such as "already in its best order". */
    void note(SourceLocation location, Reason reason);

    /** Offers an intermediate form, such as a plan, for {@code --print-after}. The text is made only if it is shown. */
    void trace(String title, Supplier<String> text);

    /** Warns that a transformation that the loop's pragma demands was not done. */
    void failed(SourceLocation location, Reason reason);
}
