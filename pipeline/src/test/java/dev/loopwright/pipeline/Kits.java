package dev.loopwright.pipeline;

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
import dev.loopwright.testkit.TestKit;
import java.util.List;
import java.util.stream.Stream;

/** The built-in passes and targets, for tests of several together. */
public final class Kits {
    private static final List<PassProvider> PASSES = List.of(
            DistributeModule.pass(),
            InterchangeModule.pass(),
            SkewModule.pass(),
            FuseModule.pass(),
            FlattenModule.pass(),
            TileModule.pass(),
            VplanModule.pass());
    private static final List<TargetProvider> TARGETS = List.of(SimdModule.target(), RiscvModule.target());

    /** The default order. */
    public static final TestKit ALL = TestKit.of(PASSES, TARGETS);

    public static final TestKit WITH_THREADS = TestKit.of(
            Stream.concat(PASSES.stream(), Stream.of(ParallelizeModule.pass())).toList(), TARGETS);

    private Kits() {}
}
