package dev.loopwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Input that is too large, too deep or of the wrong kind, in a JVM of its own with a small heap and stack. */
@Execution(ExecutionMode.CONCURRENT)
class LimitsTest {
    private static final int DEEP = 200_000;
    private static final String FUNCTION = "define void @f(ptr %p) {\n$BODY\n  ret void\n}\n";

    @TempDir
    Path folder;

    private record Ending(int status, String errors) {}

    static Stream<Arguments> refusedIr() {
        return Stream.of(
                Arguments.of("deep type", "%t = type " + "[1 x ".repeat(DEEP) + "i8" + "]".repeat(DEEP), "500"),
                Arguments.of(
                        "deep constant",
                        inBody("  store i8 0, ptr " + "getelementptr (i8, ptr ".repeat(DEEP) + "null"
                                + ", i64 1)".repeat(DEEP)),
                        "500"),
                Arguments.of("deep metadata", "!0 = " + "!{".repeat(DEEP) + "}".repeat(DEEP), "500"),
                Arguments.of("bitcode", "BC\u00C0\u00DE5\u0014", "llvm-dis"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("refusedIr")
    void irIsRefusedWithItsPlaceAndCause(String name, String text, String hint) throws Exception {
        Ending ending = run(Files.writeString(folder.resolve("in.ll"), text, StandardCharsets.ISO_8859_1));

        assertRefused(ending, hint);
        assertThat(ending.errors()).containsPattern("in.ll:\\d+:\\d+: error:");
    }

    @Test
    void typedPointersGetARemarkWithTheRemedy() throws Exception {
        String loop =
                "  br label %again\nagain:\n  store i32 0, i32* null\n  br i1 true, label %again, label %done\ndone:";

        Ending ending = run(Files.writeString(folder.resolve("in.ll"), inBody(loop)));

        assertThat(ending.errors()).contains("typed pointers", "compile it again");
        assertThat(folder.resolve("out.ll")).hasSameBinaryContentAs(folder.resolve("in.ll"));
    }

    @Test
    void aHugeFileIsRefusedUnread() throws Exception {
        try (RandomAccessFile sparse =
                new RandomAccessFile(folder.resolve("in.ll").toFile(), "rw")) {
            sparse.setLength(3L << 30);
        }

        assertRefused(run(folder.resolve("in.ll")), "128 MiB");
    }

    static Stream<Arguments> refusedConfigs() {
        String bomb = IntStream.range(1, 60)
                .mapToObj(level -> "k%d: &k%1$d [*k%d, *k%2$d, *k%2$d, *k%2$d]\n".formatted(level, level - 1))
                .collect(Collectors.joining("", "k0: &k0 [tile]\n", ""));
        return Stream.of(
                Arguments.of("aliases", bomb, "alias"),
                Arguments.of("depth", "passes: " + "[".repeat(DEEP), "32"),
                Arguments.of("size", "# ".repeat(1 << 20), "1 MiB"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("refusedConfigs")
    void aConfigIsRefused(String name, String text, String hint) throws Exception {
        Path config = Files.writeString(folder.resolve("config.yaml"), text);

        assertRefused(run(Files.writeString(folder.resolve("in.ll"), ""), "--config", config), hint);
    }

    @Test
    void loopsNestedTooDeeplyAreSkippedWithARemark() throws Exception {
        int depth = 300;
        StringBuilder body = new StringBuilder("in0:\n  br label %in1\n");
        for (int level = 1; level <= depth; level++) {
            body.append("in%d:\n  %%i%1$d = phi i64 [ 0, %%in%d ], [ %%n%1$d, %%out%1$d ]\n  br label %%%s\n"
                    .formatted(level, level - 1, level < depth ? "in" + (level + 1) : "out" + level));
        }
        for (int level = depth; level > 0; level--) {
            body.append(
                    "out%d:\n  %%n%1$d = add i64 %%i%1$d, 1\n  %%c%1$d = icmp slt i64 %%n%1$d, 9\n  br i1 %%c%1$d, label %%in%1$d, label %%out%d\n"
                            .formatted(level, level - 1));
        }

        Ending ending = run(Files.writeString(folder.resolve("in.ll"), inBody(body + "out0:")));

        assertThat(ending.status()).as(ending.errors()).isZero();
        assertThat(ending.errors()).contains("more than 10 levels");
    }

    @Test
    void aLongChainOfBlocksAndTypesOverflowsNoStack() throws Exception {
        int length = 30_000;
        String types = IntStream.range(0, length)
                .mapToObj(index -> "%%t%d = type { %%t%d }\n".formatted(index, index + 1))
                .collect(Collectors.joining());
        String blocks = IntStream.range(0, length)
                .mapToObj(index -> "b%d:\n  %%p%d = getelementptr %%t0, ptr %%p%1$d, i64 1\n  br label %%b%2$d\n"
                        .formatted(index, index + 1))
                .collect(Collectors.joining());
        String loop = "entry:\n  %p0 = getelementptr i8, ptr %p, i64 1\n  br label %b0\n" + blocks
                + "b$:\n  %i = phi i64 [ 0, %b# ], [ %n, %b$ ]\n  %q = getelementptr %t0, ptr %p$, i64 %i\n  store i8 0, ptr %q\n  %n = add i64 %i, 1\n  %c = icmp slt i64 %n, 99\n  br i1 %c, label %b$, label %done\ndone:"
                        .replace("$", "" + length)
                        .replace("#", "" + (length - 1));

        Ending ending = run(
                Files.writeString(folder.resolve("in.ll"), types + "%t" + length + " = type { i8 }\n" + inBody(loop)));

        assertThat(ending.status()).as(ending.errors()).isZero();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskLeavesNoOutput() throws Exception {
        Ending ending = run(Path.of("src", "test", "resources", "recurrence.ll"), "-q", "--remarks", "/dev/full");

        assertRefused(ending, "cannot write");
        assertThat(folder.toFile().list()).containsExactly("errors");
    }

    private static String inBody(String body) {
        return FUNCTION.replace("$BODY", body);
    }

    private void assertRefused(Ending ending, String hint) {
        assertThat(ending.status()).as(ending.errors()).isEqualTo(Main.BAD_INPUT);
        assertThat(ending.errors())
                .contains("error:", hint)
                .doesNotContain("\tat ")
                .hasSizeLessThan(1000);
        assertThat(folder.resolve("out.ll")).doesNotExist();
    }

    private Ending run(Object... arguments) throws IOException, InterruptedException {
        Stream<Object> java = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "--strict",
                "-o",
                folder.resolve("out.ll"));
        Process process = new ProcessBuilder(Stream.concat(java, Stream.of(arguments))
                        .map(String::valueOf)
                        .toList())
                .redirectError(folder.resolve("errors").toFile())
                .start();
        return new Ending(process.waitFor(), Files.readString(folder.resolve("errors")));
    }
}
