package dev.loopwright.pass.skew;

import dev.loopwright.pass.NestPass;
import dev.loopwright.pass.Option;
import dev.loopwright.pass.Options;
import dev.loopwright.pass.PassApi;
import dev.loopwright.pass.PassProvider;
import dev.loopwright.pass.SchedulePass;
import java.util.List;
import java.util.Optional;

/** Names the pass and its options. */
final class SkewProvider implements PassProvider {
    static final Option<Integer> ROWS =
            Option.integer("rows", 0, 0, 256, "The rows of a band that run side by side; 0 chooses by the vectors.");
    static final Option<Integer> SCRATCH =
            Option.integer("scratch-kib", 256, 0, 256, "The most stack that one nest takes for its diagonals, in KiB.");

    @Override
    public String name() {
        return "skew";
    }

    @Override
    public String version() {
        return PassApi.versionOf(SkewProvider.class);
    }

    @Override
    public String description() {
        return "Runs rows side by side, each a little behind the last, where both loops carry a dependence.";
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
        return List.of(ROWS, SCRATCH);
    }

    @Override
    public NestPass create(Options options) {
        return (SchedulePass) (nest, context) ->
                new Wavefronts(options.get(ROWS), options.get(SCRATCH) * 1024, context.ignoreCost()).of(nest);
    }
}
