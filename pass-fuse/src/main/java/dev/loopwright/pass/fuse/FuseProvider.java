package dev.loopwright.pass.fuse;

import dev.loopwright.pass.NestPass;
import dev.loopwright.pass.Options;
import dev.loopwright.pass.PassApi;
import dev.loopwright.pass.PassProvider;
import dev.loopwright.pass.SchedulePass;
import java.util.Optional;

/** Names the pass. */
final class FuseProvider implements PassProvider {
    @Override
    public String name() {
        return "fuse";
    }

    @Override
    public String version() {
        return PassApi.versionOf(FuseProvider.class);
    }

    @Override
    public String description() {
        return "Joins neighbouring loops that pass over the same large arrays.";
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
    public boolean joinsNests() {
        return true;
    }

    @Override
    public NestPass create(Options options) {
        return (SchedulePass) (nest, context) -> new Fusion(context.ignoreCost()).of(nest);
    }
}
