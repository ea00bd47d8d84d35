package dev.loopwright.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.testkit.Form;
import dev.loopwright.testkit.Machine;
import dev.loopwright.testkit.Program;
import dev.loopwright.testtools.NeedsLlvm;
import dev.loopwright.testtools.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What clang makes of a product after us, for other systems and under the flags that restrict it. */
@NeedsLlvm
@Execution(ExecutionMode.CONCURRENT)
class BackEndTest {
    private static final String OWN_MASKS = """
    #include <immintrin.h>
    __m512i get(const int *p, __mmask16 lanes) { return _mm512_maskz_loadu_epi32(lanes, p); }
    void put(int *p, __mmask16 lanes, __m512i v) { _mm512_mask_storeu_epi32(p, lanes, v); }
    """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "--target=x86_64-pc-windows-msvc; __chkstk; inline-asm",
                "--target=x86_64-apple-darwin; lw.probe; inline-asm",
                "-march=x86-64-v4; %zmm; inline-asm",
                "-march=x86-64-v4 -mprefer-vector-width=256; %ymm; %zmm",
                "-march=x86-64-v3 -mprefer-vector-width=128; %xmm; vpmulld.*%ymm",
                "-march=x86-64-v3 -mno-implicit-float; imull; %[xy]mm"
            })
    void theAssemblyKeepsToTheFlags(String flags, String wanted, String unwanted) throws IOException {
        List<String> words = List.of(flags.split(" "));
        assertThat(assemble(optimized(product().withFlags(words), ir -> ir), words))
                .containsPattern(wanted)
                .doesNotContainPattern(unwanted);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theFilesOwnMaskedCallsKeepTheirForm(boolean declared) throws IOException {
        List<String> flags = List.of("-march=x86-64-v4");
        Program program = Program.of("masks.c", product().text() + OWN_MASKS).withFlags(flags);
        String ir = optimized(
                program, text -> declared ? text : text.replaceAll("(?m)^declare .*@llvm.masked.*|(?m)^\\^.*", ""));
        assertThat(assemble(ir, flags)).containsPattern("(?s)product:.*%zmm\\d+ \\{%k\\d}.*get:");
    }

    private static Program product() {
        return Program.read(Path.of("src", "test", "resources", "product.c"));
    }

    private static String optimized(Program program, UnaryOperator<String> edit) {
        String ir = edit.apply(program.compile(Machine.AVX2, Form.LTO).ir());
        return Kits.ALL
                .optimize(Program.of("edited.ll", ir).compile(Machine.AVX2, Form.LTO), Kits.ALL.allPasses(), false)
                .ir();
    }

    private String assemble(String ir, List<String> flags) throws IOException {
        Path file = Files.writeString(folder.resolve("optimized.ll"), ir);
        return Tools.run(
                Tools.CLANG,
                "--target=x86_64-linux-gnu",
                flags,
                "-w",
                "-O3",
                "-fno-discard-value-names",
                "-fverbose-asm",
                "-S",
                file,
                "-o",
                "-");
    }
}
