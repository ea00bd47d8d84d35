package dev.loopwright.pass;

import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.transform.Finding;
import dev.loopwright.transform.Schedule;

/** A pass that rewrites through checked transformations, so that its steps show in the nest's schedule. */
@PublicApi
public interface SchedulePass extends NestPass {
    /** Takes the schedule of a whole nest, and returns it with more steps and with what there is to say about them. */
    Schedule schedule(Schedule nest, PassContext context);

    /** Runs the pass on a nest that has no schedule. */
    @Override
    default Nest run(Nest nest, PassContext context) {
        Schedule done = schedule(Schedule.of(nest, context.analyses()), context);
        for (Finding finding : done.findings()) {
            switch (finding.kind()) {
                case APPLIED -> context.applied(finding.location(), finding.reason());
                case MISSED -> context.missed(finding.location(), finding.reason());
                case NOTE -> context.note(finding.location(), finding.reason());
                case FAILED -> context.failed(finding.location(), finding.reason());
            }
        }
        return done.nest().body().equals(nest.body()) ? nest : done.nest();
    }
}
