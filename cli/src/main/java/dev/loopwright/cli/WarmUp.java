package dev.loopwright.cli;

import static java.util.Objects.requireNonNull;

import dev.loopwright.engine.Controls;
import dev.loopwright.engine.Engine;
import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.config.Config;
import dev.loopwright.pipeline.io.InputFile;
import dev.loopwright.pipeline.io.Outputs;
import dev.loopwright.pipeline.report.FileReport;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A typical run. The start script archives the classes that it loads, which halves the start-up time of later ones. */
public final class WarmUp {
    private WarmUp() {}

    public static void main(String[] arguments) throws IOException {
        Optimizer optimizer = Optimizer.load(ClassLoader.getSystemClassLoader());
        Streams silent = new Streams(
                InputStream.nullInputStream(), OutputStream.nullOutputStream(), new PrintWriter(Writer.nullWriter()));
        try (InputStream sample = requireNonNull(WarmUp.class.getResourceAsStream("warm-up.ll"));
                TemporaryFolder scratch = new TemporaryFolder()) {
            InputFile ir = InputFile.read(sample, "warm-up.ll", 1);
            Path input = scratch.file("in.ll");
            Path config = scratch.file("loopwright.yaml");
            Outputs.write(input, ir.bytes());
            Outputs.write(config, "passes: [distribute, interchange, skew, fuse, flatten, tile, vplan]\n");
            Main.run(
                    List.of(
                            input.toString(),
                            "--config",
                            config.toString(),
                            "--remarks",
                            scratch.file("remarks").toString()),
                    silent,
                    () -> optimizer);
            Config usual = optimizer.defaultConfig();
            Engine.Result result =
                    optimizer.optimize(ir, usual, Controls.of(false, false).describing());
            CompileRecord.Source source =
                    new CompileRecord.Source(Optional.empty(), "", "", new FileReport("", result.functions()));
            silent.print(new CompileRecord(CompileRecord.FORMAT, "", "", List.of(source)).bytes());
        }
    }
}
