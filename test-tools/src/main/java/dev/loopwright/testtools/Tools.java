package dev.loopwright.testtools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Names and runs the external programs. */
public final class Tools {
    public static final String CLANG = "clang-22";
    public static final String OPT = "opt-22";
    public static final String REMARKUTIL = "llvm-remarkutil-22";
    public static final String LINKER = "lld-22";

    public static final String BROWSER = "chromium";

    private static final List<String> NEEDED = List.of(
            CLANG,
            OPT,
            REMARKUTIL,
            "ld." + LINKER,
            "qemu-riscv64",
            "qemu-aarch64",
            "qemu-riscv32",
            "qemu-arm",
            "qemu-i386");
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private Tools() {}

    /** The programs that {@link NeedsLlvm} stands for and that are not on the path. */
    public static List<String> missing() {
        return NEEDED.stream().filter(tool -> !isInstalled(tool)).toList();
    }

    /** Leaves the calling test out, aloud, if the program is missing; unless all tools are required. */
    public static void leaveOutWithout(String program) {
        if (!isInstalled(program) && !Boolean.getBoolean("loopwright.requireTools")) {
            System.out.println("[WARNING] Left out: a test that needs " + program);
            Assumptions.abort("needs " + program);
        }
    }

    public static boolean isInstalled(String program) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
    }

    /**
     * Runs a command and returns its standard output. A word may be a list of words.
     *
     * @throws AssertionError if it fails or hangs
     */
    public static String run(Object... words) {
        List<String> command = Arrays.stream(words)
                .flatMap(word -> word instanceof List<?> list ? list.stream() : Stream.of(word))
                .map(String::valueOf)
                .toList();
        try (Scratch scratch = new Scratch()) {
            Path output = scratch.file("output");
            Path errors = scratch.file("errors");
            Process process = new ProcessBuilder(command)
                    .redirectOutput(output.toFile())
                    .redirectError(errors.toFile())
                    .start();
            process.getOutputStream().close();
            boolean ended = process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
            if (!ended) {
                process.destroyForcibly();
            }
            if (!ended || process.exitValue() != 0) {
                String outcome = ended ? "exited with " + process.exitValue() : "did not end";
                throw new AssertionError(String.join(" ", command) + " " + outcome + "\n"
                        + new String(Files.readAllBytes(errors), UTF_8));
            }
            return new String(Files.readAllBytes(output), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
