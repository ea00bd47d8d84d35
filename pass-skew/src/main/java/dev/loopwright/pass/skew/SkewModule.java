package dev.loopwright.pass.skew;

import dagger.Module;
import dagger.Provides;
import dagger.multibindings.IntoSet;
import dev.loopwright.pass.PassProvider;

/** Adds the pass to a Dagger component. */
@Module
public final class SkewModule {
    private SkewModule() {}

    @Provides
    @IntoSet
    public static PassProvider pass() {
        return new SkewProvider();
    }
}
