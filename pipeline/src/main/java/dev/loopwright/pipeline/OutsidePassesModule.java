package dev.loopwright.pipeline;

import dagger.Module;
import dagger.Provides;
import dagger.multibindings.ElementsIntoSet;
import dagger.multibindings.Multibinds;
import dev.loopwright.analysis.target.TargetProvider;
import dev.loopwright.pass.PassProvider;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.Collectors;

/** The passes that other jars list as services. */
@Module
interface OutsidePassesModule {
    @Provides
    @ElementsIntoSet
    static Set<PassProvider> outsidePasses(ClassLoader loader) {
        return ServiceLoader.load(PassProvider.class, loader).stream()
                .map(ServiceLoader.Provider::get)
                .collect(Collectors.toSet());
    }

    @Multibinds
    Set<TargetProvider> targets();
}
