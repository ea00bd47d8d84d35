package dev.loopwright.pass.distribute;

import dev.loopwright.pass.NestPass;
import dev.loopwright.pass.Option;
import dev.loopwright.pass.Options;
import dev.loopwright.pass.PassApi;
import dev.loopwright.pass.PassProvider;
import dev.loopwright.pass.SchedulePass;
import java.util.List;
import java.util.Optional;

/** Names the pass and its options. */
final class DistributeProvider implements PassProvider {
    static final Option<Integer> SCRATCH = Option.integer(
            "scratch-kib", 16, 0, 256, "The most stack that one loop takes for expanded scalars, in KiB.");

    @Override
    public String name() {
        return "distribute";
    }

    @Override
    public String version() {
        return PassApi.versionOf(DistributeProvider.class);
    }

    @Override
    public String description() {
        return "Splits the body of a loop into several loops.";
    }

    @Override
    public int apiVersion() {
        return PassApi.VERSION;
    }

    @Override
    public Optional<String> internalsVersion() {
        return Optional.of(PassApi.INTERNALS_VERSION);
    }

    @Override
    public List<Option<?>> options() {
        return List.of(SCRATCH);
    }

    @Override
    public NestPass create(Options options) {
        return (SchedulePass)
                (nest, context) -> new Distribution(context.ignoreCost(), options.get(SCRATCH) * 1024).of(nest);
    }
}
