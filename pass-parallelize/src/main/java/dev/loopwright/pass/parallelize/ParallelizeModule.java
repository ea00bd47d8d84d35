package dev.loopwright.pass.parallelize;

import dagger.Module;
import dagger.Provides;
import dagger.multibindings.IntoSet;
import dev.loopwright.pass.PassProvider;

/** Adds the pass to a Dagger component. */
@Module
public final class ParallelizeModule {
    private ParallelizeModule() {}

    @Provides
    @IntoSet
    public static PassProvider pass() {
        return new ParallelizeProvider();
    }
}
