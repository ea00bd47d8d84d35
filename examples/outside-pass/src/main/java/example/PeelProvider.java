package example;

import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.pass.NestPass;
import dev.loopwright.pass.Option;
import dev.loopwright.pass.Options;
import dev.loopwright.pass.PassApi;
import dev.loopwright.pass.PassProvider;
import dev.loopwright.pass.SchedulePass;
import dev.loopwright.transform.Cut;
import dev.loopwright.transform.Schedule;
import java.util.List;

/** A pass from outside Loopwright. It gives the first iterations of each innermost loop a loop of their own. */
public final class PeelProvider implements PassProvider {
    private static final Option<Integer> COUNT = Option.integer("count", 1, 1, 64, "The iterations to peel.");

    @Override
    public String name() {
        return "peel";
    }

    @Override
    public String version() {
        return "1.0";
    }

    @Override
    public String description() {
        return "Peels the first iterations off innermost loops.";
    }

    @Override
    public int apiVersion() {
        return PassApi.VERSION;
    }

    @Override
    public List<Option<?>> options() {
        return List.of(COUNT);
    }

    @Override
    public NestPass create(Options options) {
        return (SchedulePass) (nest, context) -> nest.mapLoops(loop -> peel(loop, options.get(COUNT)));
    }

    private static Schedule peel(Schedule schedule, int count) {
        Node.Loop loop = schedule.loop();
        if (Trees.hasLoop(loop.body())) {
            return schedule.mapInnerLoops(inner -> peel(inner, count));
        }
        Message peeled = Message.named("Peeled").text("peeled {Count} iterations").with("Count", count);
        return Cut.apply(schedule, loop.lower().plus(count))
                .fold(
                        pieces -> pieces.applied(loop.location(), peeled),
                        reason -> schedule.missed(loop.location(), reason));
    }
}
