package dev.loopwright.target.riscv;

import dagger.Module;
import dagger.Provides;
import dagger.multibindings.IntoSet;
import dev.loopwright.analysis.target.TargetProvider;
import dev.loopwright.ir.PublicApi;

/** The entry point of this target. Its names are frozen, since components are compiled against them. */
@Module
@PublicApi
public final class RiscvModule {
    private RiscvModule() {}

    @Provides
    @IntoSet
    public static TargetProvider target() {
        return new RiscvProvider();
    }
}
