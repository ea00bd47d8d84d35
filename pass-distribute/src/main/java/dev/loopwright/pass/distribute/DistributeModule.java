package dev.loopwright.pass.distribute;

import dagger.Module;
import dagger.Provides;
import dagger.multibindings.IntoSet;
import dev.loopwright.pass.PassProvider;

/** Adds the pass to a Dagger component. */
@Module
public final class DistributeModule {
    private DistributeModule() {}

    @Provides
    @IntoSet
    public static PassProvider pass() {
        return new DistributeProvider();
    }
}
