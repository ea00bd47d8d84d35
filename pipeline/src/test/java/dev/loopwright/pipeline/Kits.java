package dev.loopwright.pipeline;

import dev.loopwright.pass.distribute.DistributeModule;
import dev.loopwright.pass.flatten.FlattenModule;
import dev.loopwright.pass.fuse.FuseModule;
import dev.loopwright.pass.interchange.InterchangeModule;
import dev.loopwright.pass.skew.SkewModule;
import dev.loopwright.pass.tile.TileModule;
import dev.loopwright.pass.vplan.VplanModule;
import dev.loopwright.target.riscv.RiscvModule;
import dev.loopwright.target.simd.SimdModule;
import dev.loopwright.testkit.TestKit;
import java.util.List;

/** The built-in passes and targets, for tests of several together. */
public final class Kits {
    public static final TestKit ALL = TestKit.of(
            List.of(
                    DistributeModule.pass(),
                    InterchangeModule.pass(),
                    SkewModule.pass(),
                    FuseModule.pass(),
                    FlattenModule.pass(),
                    TileModule.pass(),
                    VplanModule.pass()),
            List.of(SimdModule.target(), RiscvModule.target()));

    private Kits() {}
}
