package dev.loopwright.pass;

import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.nest.Nest;

/**
 * One transformation of a loop nest. An instance serves many nests, from several threads at once, so it keeps no state
 * between calls.
 */
@FunctionalInterface
@PublicApi
public interface NestPass {
    /** Returns a nest that computes the same bits. Returning the very same object means "unchanged". */
    Nest run(Nest nest, PassContext context);
}
