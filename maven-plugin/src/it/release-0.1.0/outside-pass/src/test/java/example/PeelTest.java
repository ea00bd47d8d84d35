package example;

import dev.loopwright.target.simd.SimdModule;
import dev.loopwright.testkit.TestKit;
import dev.loopwright.testtools.NeedsLlvm;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class PeelTest {
    @TestFactory
    @NeedsLlvm
    Stream<DynamicTest> cases() {
        return TestKit.of(new PeelProvider(), SimdModule.target()).casesUnder("cases");
    }
}
