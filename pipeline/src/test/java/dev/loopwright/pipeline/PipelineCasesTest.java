package dev.loopwright.pipeline;

import dev.loopwright.testtools.NeedsLlvm;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

class PipelineCasesTest {
    @TestFactory
    @NeedsLlvm
    @Execution(ExecutionMode.CONCURRENT)
    Stream<DynamicTest> cases() {
        return Kits.ALL.casesUnder("cases");
    }
}
