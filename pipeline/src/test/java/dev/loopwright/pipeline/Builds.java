package dev.loopwright.pipeline;

import dev.loopwright.engine.Controls;
import dev.loopwright.engine.Engine;
import dev.loopwright.pipeline.io.InputFile;
import dev.loopwright.pipeline.io.Outputs;
import dev.loopwright.testtools.Tools;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/** Takes C and C++ through clang and the optimizer, with the flags of the Maven goals. */
public final class Builds {
    public static final Optimizer OPTIMIZER = Optimizer.load(Builds.class.getClassLoader());
    public static final List<String> AVX2 = List.of("--target=x86_64-linux-gnu", "-march=x86-64-v3");
    public static final List<String> RISCV = List.of("--target=riscv64-linux-gnu", "-march=rv64gcv");
    public static final Controls STRICT = Controls.of(false, true).describing();

    private Builds() {}

    public static InputFile ir(Path source, List<String> flags) {
        return new InputFile(
                source + ".ll",
                Tools.run(
                                Tools.CLANG,
                                "-O2",
                                IrFlags.TO_IR,
                                flags,
                                IrFlags.forNames(flags),
                                "-w",
                                "-I../test-kit/src/main/resources/dev/loopwright/testkit",
                                source,
                                "-o",
                                "-")
                        .getBytes(StandardCharsets.UTF_8));
    }

    public static Engine.Result optimize(InputFile ir, Controls controls) {
        return OPTIMIZER.optimize(ir, OPTIMIZER.defaultConfig(), controls);
    }

    public static Path write(Path file, String text) {
        Outputs.write(file, text);
        return file;
    }

    /** Compiles IR, and whatever else the flags name. */
    public static Path compile(byte[] ir, Path output, Object... flags) {
        Path text = Path.of(output + ".ll");
        Outputs.write(text, ir);
        Tools.run(Tools.CLANG, "-O3", "-w", text, List.of(flags), "-o", output);
        return output;
    }
}
