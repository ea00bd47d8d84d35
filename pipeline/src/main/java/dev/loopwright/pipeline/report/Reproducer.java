package dev.loopwright.pipeline.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.loopwright.engine.Controls;
import dev.loopwright.engine.FunctionReport;
import dev.loopwright.engine.Stage;
import dev.loopwright.engine.TargetOverride;
import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.config.Config;
import dev.loopwright.pipeline.io.InputFile;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Optional;

/** The input on which the optimizer was at fault, followed by comments that say how to repeat it. */
public final class Reproducer {
    private Reproducer() {}

    /** Empty if there was no fault. */
    public static Optional<byte[]> of(
            InputFile input, List<FunctionReport> functions, Config config, Controls controls) {
        StringBuilder notes = new StringBuilder();
        for (FunctionReport function : functions) {
            function.fault()
                    .ifPresent(trace -> notes.append("\nLoopwright " + Optimizer.version() + " failed on @"
                                    + function.name() + ". To repeat it:\n")
                            .append("  loopwright THIS_FILE --strict --passes='"
                                    + Stage.spell(config.passesFor(function.name())) + "'")
                            .append(controls.machine().flags())
                            .append(controls.verifyEach() ? " --verify-each" : "")
                            .append(controls.ignoreCost() ? " --ignore-cost\n" : "\n")
                            .append("Pass versions: " + config.versions() + "\n")
                            .append(
                                    config.target().equals(TargetOverride.NONE)
                                            ? ""
                                            : "The config also set " + config.target() + "\n")
                            .append(trace));
        }
        if (notes.isEmpty()) {
            return Optional.empty();
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.writeBytes(input.bytes());
        file.writeBytes(notes.toString()
                .lines()
                .map(line -> "; " + PlainText.line(line))
                .collect(joining("\n", "\n", "\n"))
                .getBytes(UTF_8));
        return Optional.of(file.toByteArray());
    }

    public static String announcement(Object file) {
        return "Loopwright was at fault, and kept the affected functions as they were; please report it with " + file;
    }
}
