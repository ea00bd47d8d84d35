package dev.loopwright.pass.flatten;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.target.riscv.RiscvModule;
import dev.loopwright.target.simd.SimdModule;
import dev.loopwright.testkit.Form;
import dev.loopwright.testkit.Machine;
import dev.loopwright.testkit.Program;
import dev.loopwright.testkit.TestKit;
import dev.loopwright.testtools.NeedsLlvm;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FlattenCasesTest {
    private static final TestKit KIT = TestKit.of(FlattenModule.pass(), SimdModule.target(), RiscvModule.target());

    @TestFactory
    @NeedsLlvm
    @Execution(ExecutionMode.CONCURRENT)
    Stream<DynamicTest> cases() {
        return KIT.casesUnder("cases");
    }

    @ParameterizedTest
    @EnumSource(names = {"RAW", "O1", "O2"})
    @NeedsLlvm
    void allSpellingsGiveOneTree(Form form) {
        List<String> spellings = List.of(
                "EACH a[i * m + j] += 1;",
                "EACH (a + i * m)[j] += 1;",
                "EACH ((int (*)[m])a)[i][j] += 1;",
                "EACH *(int *)((char *)a + 4L * i * m + 4L * j) += 1;",
                "EACH *a++ += 1;",
                "long k = 0; EACH a[k++] += 1;");
        String source = IntStream.range(0, spellings.size())
                .mapToObj(i -> "void spelling" + i + "(int n, int m, int *a) { " + spellings.get(i) + " }\n")
                .collect(Collectors.joining(
                        "", "#define EACH for (int i = 0; i < n; i++) for (int j = 0; j < m; j++)\n", ""));

        List<String> loops = KIT
                .optimize(Program.of("spellings.c", source).compile(Machine.HOST, form), "flatten", true)
                .nests()
                .stream()
                // What each spelling has to assume differs, and so do the names of its values.
                .map(nest -> nest.after()
                        .replaceAll("assume.*|\\s", "")
                        .replaceAll("\\b(t\\d+|[nma])\\b", "t")
                        .replaceAll("\\b(i\\d|[jk](_trip)?)\\b", "j")
                        .replaceAll("max\\((0,t|t,0)\\)", "t"))
                .toList();

        assertThat(loops).hasSize(spellings.size()).containsOnly(loops.get(0));
        assertThat(loops.get(0)).startsWith("for(j=0;j<t*t;j++)").contains("t[j]=");
    }
}
