package dev.loopwright.pass.parallelize;

import dev.loopwright.pass.NestPass;
import dev.loopwright.pass.Option;
import dev.loopwright.pass.Options;
import dev.loopwright.pass.PassApi;
import dev.loopwright.pass.PassProvider;
import dev.loopwright.pass.SchedulePass;
import java.util.List;
import java.util.Optional;

/** Names the pass and its option. */
final class ParallelizeProvider implements PassProvider {
    static final Option<Integer> LEAST_CYCLES = Option.integer(
            "least-cycles",
            400_000,
            0,
            Integer.MAX_VALUE,
            "The modelled cycles below which a loop stays on the calling thread.");

    @Override
    public String name() {
        return "parallelize";
    }

    @Override
    public String version() {
        return PassApi.versionOf(ParallelizeProvider.class);
    }

    @Override
    public String description() {
        return "Shares independent loops among the threads of OpenMP. It is not in the default order.";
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
    public boolean runsLast() {
        return true;
    }

    @Override
    public List<Option<?>> options() {
        return List.of(LEAST_CYCLES);
    }

    @Override
    public NestPass create(Options options) {
        return (SchedulePass) (nest, context) -> new Sharing(options.get(LEAST_CYCLES), context.ignoreCost()).of(nest);
    }
}
