package dev.loopwright.pass.fuse;

import dagger.Module;
import dagger.Provides;
import dagger.multibindings.IntoSet;
import dev.loopwright.pass.PassProvider;

/** Adds the pass to a Dagger component. */
@Module
public final class FuseModule {
    private FuseModule() {}

    @Provides
    @IntoSet
    public static PassProvider pass() {
        return new FuseProvider();
    }
}
