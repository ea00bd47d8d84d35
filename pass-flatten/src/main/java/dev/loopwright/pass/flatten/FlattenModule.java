package dev.loopwright.pass.flatten;

import dagger.Module;
import dagger.Provides;
import dagger.multibindings.IntoSet;
import dev.loopwright.pass.PassProvider;

/** Adds the pass to a Dagger component. */
@Module
public final class FlattenModule {
    private FlattenModule() {}

    @Provides
    @IntoSet
    public static PassProvider pass() {
        return new FlattenProvider();
    }
}
