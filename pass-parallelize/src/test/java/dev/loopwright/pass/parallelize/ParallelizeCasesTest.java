package dev.loopwright.pass.parallelize;

import dev.loopwright.target.riscv.RiscvModule;
import dev.loopwright.target.simd.SimdModule;
import dev.loopwright.testkit.TestKit;
import dev.loopwright.testtools.NeedsLlvm;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

class ParallelizeCasesTest {
    private static final TestKit KIT = TestKit.of(ParallelizeModule.pass(), SimdModule.target(), RiscvModule.target());

    @TestFactory
    @NeedsLlvm
    @Execution(ExecutionMode.CONCURRENT)
    Stream<DynamicTest> cases() {
        return KIT.casesUnder("cases");
    }
}
