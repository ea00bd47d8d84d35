package dev.loopwright.pass.vplan;

import dev.loopwright.pass.NestPass;
import dev.loopwright.pass.Option;
import dev.loopwright.pass.Options;
import dev.loopwright.pass.PassApi;
import dev.loopwright.pass.PassProvider;
import dev.loopwright.pass.SchedulePass;
import java.util.List;
import java.util.Optional;

/** Names the pass and its options. */
final class VplanProvider implements PassProvider {

    @Override
    public String name() {
        return "vplan";
    }

    @Override
    public String version() {
        return PassApi.versionOf(VplanProvider.class);
    }

    @Override
    public String description() {
        return "Vectorizes inner and outer loops, by plans of recipes.";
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
        return List.of(Settings.ELIMINATE, Settings.STRIDE, Settings.ELIMINATE_AGAIN, Settings.TAIL);
    }

    @Override
    public NestPass create(Options options) {
        return (SchedulePass) (nest, context) -> Vplan.run(nest, context, Settings.of(options));
    }
}
