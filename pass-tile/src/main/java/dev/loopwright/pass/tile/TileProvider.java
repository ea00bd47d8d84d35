package dev.loopwright.pass.tile;

import dev.loopwright.pass.NestPass;
import dev.loopwright.pass.Option;
import dev.loopwright.pass.Options;
import dev.loopwright.pass.PassApi;
import dev.loopwright.pass.PassProvider;
import dev.loopwright.pass.SchedulePass;
import java.util.List;
import java.util.Optional;

/** Names the pass and its options. */
final class TileProvider implements PassProvider {

    @Override
    public String name() {
        return "tile";
    }

    @Override
    public String version() {
        return PassApi.versionOf(TileProvider.class);
    }

    @Override
    public String description() {
        return "Tiles loops for caches and registers.";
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
        return List.of(Settings.ROWS, Settings.VECTORS, Settings.DEPTH, Settings.SIDE, Settings.SCRATCH);
    }

    @Override
    public NestPass create(Options options) {
        return (SchedulePass) (nest, context) -> Tile.run(nest, Settings.of(options, context.ignoreCost()));
    }
}
