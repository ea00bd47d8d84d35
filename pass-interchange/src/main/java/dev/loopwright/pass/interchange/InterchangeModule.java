package dev.loopwright.pass.interchange;

import dagger.Module;
import dagger.Provides;
import dagger.multibindings.IntoSet;
import dev.loopwright.pass.PassProvider;

/** Adds the pass to a Dagger component. */
@Module
public final class InterchangeModule {
    private InterchangeModule() {}

    @Provides
    @IntoSet
    public static PassProvider pass() {
        return new InterchangeProvider();
    }
}
