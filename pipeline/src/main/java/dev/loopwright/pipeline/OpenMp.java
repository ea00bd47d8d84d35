package dev.loopwright.pipeline;

import dev.loopwright.ir.lower.ThreadRuntime;
import dev.loopwright.pipeline.io.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds out whether a link needs OpenMP's runtime for the pass {@code parallelize}, and which flags add it. */
public final class OpenMp {
    public static final String ADDED = "linked with -lgomp, since the pass parallelize has shared loops among threads";

    private static final Pattern HAS_A_RUNTIME =
            Pattern.compile("-fopenmp(=.*)?|-l(g|i)?omp5?|(?s).*lib(g|i)?omp5?\\.(a|so[.\\d]*)");
    /** Clang also finds an alias of libomp among its own files, which the linker does not. For no file it prints the bare name. */
    private static final Pattern GCCS_OWN = Pattern.compile("(?!.*/clang/\\d).*[/\\\\]libgomp\\.\\w+");

    private static final int CHUNK = 1 << 20;

    private OpenMp() {}

    /** For IR, an object file or an archive. */
    public static boolean isNeededBy(Path file) {
        try (InputStream bytes = Files.newInputStream(file)) {
            String tail = "";
            for (byte[] chunk = bytes.readNBytes(CHUNK); chunk.length > 0; chunk = bytes.readNBytes(CHUNK)) {
                String text = tail + new String(chunk, StandardCharsets.ISO_8859_1);
                if (text.contains(ThreadRuntime.WORKER)) {
                    return true;
                }
                tail = text.substring(Math.max(0, text.length() - ThreadRuntime.WORKER.length()));
            }
            return false;
        } catch (IOException e) {
            throw InputException.cannot("read", file, e);
        }
    }

    /**
     * What to append to a link that needs it. A runtime that the link names already serves as well.
     *
     * @param compiler runs the link's compiler, for its target, with one more flag
     */
    public static List<String> flags(List<String> link, UnaryOperator<String> compiler) {
        if (link.stream().anyMatch(HAS_A_RUNTIME.asMatchPredicate())) {
            return List.of("-lm");
        } else if (Stream.of("libgomp.so", "libgomp.a")
                .noneMatch(name -> GCCS_OWN.matcher(
                                compiler.apply("-print-file-name=" + name).strip())
                        .matches())) {
            throw InputException.of(
                    "the pass parallelize needs OpenMP's runtime, and the compiler finds no libgomp for this target; install gcc for it"
                            + " (on Debian the package gcc, or one such as gcc-riscv64-linux-gnu), or install libomp-22-dev and link with -fopenmp");
        }
        return List.of("-lgomp", "-lm");
    }
}
