package dev.loopwright.pass.flatten;

import dev.loopwright.pass.NestPass;
import dev.loopwright.pass.Option;
import dev.loopwright.pass.Options;
import dev.loopwright.pass.PassApi;
import dev.loopwright.pass.PassProvider;
import dev.loopwright.pass.SchedulePass;
import java.util.List;

/** Names the pass and its options. */
final class FlattenProvider implements PassProvider {
    static final Option<Boolean> VERSIONING =
            Option.flag("versioning", true, "Check at run time what cannot be proved.");

    @Override
    public String name() {
        return "flatten";
    }

    @Override
    public String version() {
        return PassApi.versionOf(FlattenProvider.class);
    }

    @Override
    public String description() {
        return "Turns nested loops over contiguous rows into one long loop.";
    }

    @Override
    public int apiVersion() {
        return PassApi.VERSION;
    }

    @Override
    public List<Option<?>> options() {
        return List.of(VERSIONING);
    }

    @Override
    public NestPass create(Options options) {
        return (SchedulePass) (nest, context) -> new Flatten(context.ignoreCost(), options.get(VERSIONING)).of(nest);
    }
}
