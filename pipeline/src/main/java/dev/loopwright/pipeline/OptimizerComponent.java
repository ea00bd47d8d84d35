package dev.loopwright.pipeline;

import dagger.BindsInstance;
import dagger.Component;
import dev.loopwright.analysis.target.TargetProvider;
import dev.loopwright.pass.PassProvider;
import dev.loopwright.pass.distribute.DistributeModule;
import dev.loopwright.pass.flatten.FlattenModule;
import dev.loopwright.pass.fuse.FuseModule;
import dev.loopwright.pass.interchange.InterchangeModule;
import dev.loopwright.pass.parallelize.ParallelizeModule;
import dev.loopwright.pass.skew.SkewModule;
import dev.loopwright.pass.tile.TileModule;
import dev.loopwright.pass.vplan.VplanModule;
import dev.loopwright.target.riscv.RiscvModule;
import dev.loopwright.target.simd.SimdModule;
import java.util.Set;

/** The bundled passes and targets, one module for each jar, and the passes found on the class path. */
@Component(
        modules = {
            OutsidePassesModule.class,
            DistributeModule.class,
            InterchangeModule.class,
            FlattenModule.class,
            FuseModule.class,
            SkewModule.class,
            ParallelizeModule.class,
            TileModule.class,
            VplanModule.class,
            RiscvModule.class,
            SimdModule.class,
        })
interface OptimizerComponent {
    Set<PassProvider> passes();

    Set<TargetProvider> targets();

    @Component.Factory
    interface Factory {
        OptimizerComponent create(@BindsInstance ClassLoader loader);
    }
}
