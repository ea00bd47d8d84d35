package dev.loopwright.engine;

import dev.loopwright.analysis.lift.LiftedNest;
import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.nest.Nest;
import java.util.Optional;

/**
 * What was decided for one nest.
 *
 * @param loop empty for a cycle that is no loop
 */
record Outcome(NestReport report, Optional<NaturalLoop> loop, boolean isLifted, Optional<Change> change) {
    /** @param code tells the new code from that of other builds, in a profile */
    record Change(LiftedNest before, Nest after, String code) {}
}
