package dev.loopwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.testtools.NeedsLlvm;
import dev.loopwright.testtools.Tools;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
    private static final Optimizer OPTIMIZER = Optimizer.load(MainTest.class.getClassLoader());
    private static final Path EXAMPLE = Path.of("src", "test", "resources", "recurrence.ll");

    @TempDir
    Path folder;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final StringWriter err = new StringWriter();

    @Test
    void anEmptyOrderCopiesTheInput() {
        assertThat(run(EXAMPLE, "--passes=", "-o", folder.resolve("out.ll"))).isZero();

        assertThat(folder.resolve("out.ll")).hasSameBinaryContentAs(EXAMPLE);
    }

    @Test
    void remarksPointAtTheSourceInClangsStyle() {
        assertThat(run(EXAMPLE, "--passes=interchange,distribute", "-Rpass-missed=inter"))
                .isZero();

        assertThat(err.toString())
                .startsWith("recurrence.c:9:5: remark: @column_recurrence: loops not interchanged: the store to gain[")
                .doesNotContain("-Rpass=");
        assertThat(out.toString(StandardCharsets.UTF_8)).contains("lw.");
    }

    @Test
    void theOutputIsTheSameEachTime() {
        run(EXAMPLE, "--ignore-cost", "-o", folder.resolve("first.ll"));
        run(EXAMPLE, "--ignore-cost", "-o", folder.resolve("second.ll"));

        assertThat(folder.resolve("first.ll")).hasSameBinaryContentAs(folder.resolve("second.ll"));
    }

    @Test
    @NeedsLlvm
    void llvmReadsTheRecordedRemarks() {
        run(EXAMPLE, "--disable-output", "--remarks", folder.resolve("out.opt.yaml"));

        Tools.run(Tools.REMARKUTIL, "yaml2bitstream", folder.resolve("out.opt.yaml"), "-o", folder.resolve("remarks"));
        assertThat(folder.resolve("remarks")).isNotEmptyFile();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"define void @f() { br label %gone }|bad.ll:1:", "int main() { return 0; }|clang"})
    void badInputLeavesAMessageAndNoOutput(String text, String hint) throws IOException {
        Path input = Files.writeString(folder.resolve("bad.ll"), text);

        assertThat(run(input, "-o", folder.resolve("out.ll"))).isEqualTo(Main.BAD_INPUT);

        assertThat(err.toString()).contains("error:", hint).doesNotContain("\tat ");
        assertThat(folder.toFile().list()).containsExactly("bad.ll");
    }

    @Test
    void anUnmetExpectationQuotesTheRemark() throws IOException {
        Path config = Files.writeString(
                folder.resolve("c.yaml"),
                "passes: [interchange]\nfunctions:\n  column_recurrence: {expect: [interchange]}\n  missing: {expect: [tile]}\n");

        assertThat(run(EXAMPLE, "-q", "--config", config)).isEqualTo(Main.BAD_INPUT);

        assertThat(err.toString()).contains("stands between", "'missing' matches no function");
    }

    @Test
    void theFlagsForAMachineAreWrittenIntoTheOutput() throws IOException {
        Path input = Files.writeString(folder.resolve("plain.ll"), """
        define void @fill(ptr %a, i64 %n) {
        entry:
          br label %loop
        loop:
          %i = phi i64 [ 0, %entry ], [ %next, %loop ]
          %p = getelementptr inbounds i64, ptr %a, i64 %i
          store i64 %i, ptr %p
          %next = add nsw i64 %i, 1
          %done = icmp eq i64 %next, %n
          br i1 %done, label %exit, label %loop
        exit:
          ret void
        }
        define void @own() "target-cpu"="sifive-u74" "target-features"="+m" { ret void }
        """);

        assertThat(run(input, "-mtriple=riscv64", "-mcpu", "sifive-x280", "-mattr=+v,zba"))
                .isZero();

        assertThat(out.toString(StandardCharsets.UTF_8))
                .startsWith("target triple = \"riscv64\"\n")
                .contains(
                        "llvm.vp.store",
                        "\"target-cpu\"=\"sifive-x280\" \"target-features\"=\"+v,+zba\"",
                        "sifive-u74",
                        "\"+m,+v,+zba\"");
        assertThat(err.toString()).contains("plain.ll:5:");
        assertThat(run(input, "-mcpu=a\"b")).isEqualTo(Main.BAD_USAGE);
    }

    @Test
    void misuseHasItsOwnStatus() {
        assertThat(run(EXAMPLE, "--no-such-flag")).isEqualTo(Main.BAD_USAGE);
        assertThat(run(EXAMPLE, "-o", EXAMPLE)).isEqualTo(Main.BAD_USAGE);
    }

    @Test
    void theDebuggingFlagsSpeakAsOptDoes() {
        run(EXAMPLE, "--disable-output", "--print-after=distribute", "--opt-bisect-limit=1", "--time-passes");

        assertThat(err.toString())
                .contains(
                        "; *** IR Dump After distribute",
                        "BISECT: running pass (1) distribute",
                        "BISECT: NOT running pass (2) interchange",
                        "Total");
    }

    @Test
    void compareTabulatesEachOrder() {
        assertThat(run("compare", EXAMPLE, "--permute", "distribute,interchange"))
                .isZero();

        assertThat(out.toString(StandardCharsets.UTF_8))
                .contains("distribute,interchange", "interchange,distribute", "column_recurrence");
    }

    @Test
    void theShippedSchemaIsThatOfThePasses() throws IOException {
        run("--print-schema");

        assertThat(out.toString(StandardCharsets.UTF_8))
                .isEqualTo(Files.readString(Path.of("..", "docs", "loopwright.schema.json")));
    }

    private int run(Object... arguments) {
        return Main.run(
                Stream.of(arguments).map(String::valueOf).toList(),
                new Streams(InputStream.nullInputStream(), out, new PrintWriter(err)),
                () -> OPTIMIZER);
    }
}
