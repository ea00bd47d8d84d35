package dev.loopwright.pass.tile;

import dagger.Module;
import dagger.Provides;
import dagger.multibindings.IntoSet;
import dev.loopwright.pass.PassProvider;

/** Adds the pass to a Dagger component. */
@Module
public final class TileModule {
    private TileModule() {}

    @Provides
    @IntoSet
    public static PassProvider pass() {
        return new TileProvider();
    }
}
