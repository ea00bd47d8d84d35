package dev.loopwright.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.engine.FunctionReport;
import dev.loopwright.engine.Stage;
import dev.loopwright.pass.Remark;
import dev.loopwright.pipeline.config.Config;
import dev.loopwright.pipeline.io.InputFile;
import dev.loopwright.testkit.TestKit;
import dev.loopwright.testtools.NeedsLlvm;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Follows each remedy of the manual. A case is named after its remark, and is built as it is and with {@code FIXED}
 * defined. Its first comments may give a {@code target}, flags for {@code before} and {@code after}, and {@code passes}.
 */
class RemediesTest {
    private static final List<Path> CASES = TestKit.filesUnder("remedies");

    @Test
    void eachRemedyInTheManualHasItsCase() throws IOException {
        Stream<String> promised = Pattern.compile("(?m)^\\| `(\\w+)` \\|[^|\\n]*\\|[^|\\n]*\\|$")
                .matcher(Files.readString(Path.of("../docs/remarks.md")))
                .results()
                .map(row -> row.group(1));
        assertThat(promised)
                .containsExactlyInAnyOrderElementsOf(
                        CASES.stream().map(RemediesTest::nameOf).distinct().toList());
    }

    @TestFactory
    @NeedsLlvm
    @Execution(ExecutionMode.CONCURRENT)
    Stream<DynamicTest> theRefusalGoes() {
        return CASES.stream()
                .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> follow(file)));
    }

    private static void follow(Path file) throws IOException {
        Map<String, String> says = Pattern.compile("(?m)^// ([a-z ]+): (.*)")
                .matcher(Files.readString(file))
                .results()
                .collect(Collectors.toMap(line -> line.group(1), line -> line.group(2)));
        String passes = says.getOrDefault(
                "passes", Stage.spell(Builds.OPTIMIZER.defaultConfig().passes()));
        Predicate<Remark> refusal =
                remark -> remark.kind() == Remark.Kind.MISSED && remark.name().equals(nameOf(file));
        assertThat(remarks(file, says, "before", passes))
                .filteredOn(refusal)
                .anyMatch(remark -> remark.argument(Message.REMEDY).isPresent());
        assertThat(remarks(file, says, "after", says.getOrDefault("then", passes)))
                .noneMatch(refusal)
                .anyMatch(remark ->
                        remark.kind() == Remark.Kind.APPLIED || remark.name().equals("LeftToLlvm"));
    }

    private static List<Remark> remarks(Path file, Map<String, String> says, String when, String passes) {
        List<String> flags = new ArrayList<>(
                switch (says.getOrDefault("target", "")) {
                    case "riscv" -> Builds.RISCV;
                    case "i386" -> List.of("--target=i686-linux-gnu");
                    default -> Builds.AVX2;
                });
        flags.addAll(says.containsKey("form") ? List.of("-Xclang", "-disable-llvm-passes") : List.of());
        flags.addAll(List.of(says.getOrDefault(when, "-O2").split(" ", -1)));
        flags.add(when.equals("after") ? "-DFIXED" : "-UFIXED");
        String ir = new String(Builds.ir(file, flags).bytes(), StandardCharsets.UTF_8)
                .replaceAll("clang version [\\d.]+", says.getOrDefault("producer " + when, "$0"));
        return FunctionReport.remarksOf(Builds.OPTIMIZER
                .optimize(
                        new InputFile("case.ll", ir.getBytes(StandardCharsets.UTF_8)),
                        Config.of(Builds.OPTIMIZER.parseOrder(passes, "")),
                        Builds.STRICT)
                .functions());
    }

    private static String nameOf(Path file) {
        return file.getFileName().toString().replaceFirst("[-.].*", "");
    }
}
