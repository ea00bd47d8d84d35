package dev.loopwright.pass.vplan;

import dagger.Module;
import dagger.Provides;
import dagger.multibindings.IntoSet;
import dev.loopwright.pass.PassProvider;

/** Adds the pass to a Dagger component. */
@Module
public final class VplanModule {
    private VplanModule() {}

    @Provides
    @IntoSet
    public static PassProvider pass() {
        return new VplanProvider();
    }
}
