package dev.loopwright.cli;

import dev.loopwright.ir.text.Machine;
import dev.loopwright.pipeline.report.PlainText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The flags with which opt names a machine. */
final class MachineOptions {
    @Option(
            names = "--mtriple",
            paramLabel = "TRIPLE",
            description = "Set the file's target triple, also in the output.")
    String triple = "";

    @Option(names = "--mcpu", paramLabel = "NAME", description = "Set the processor of each function that names none.")
    String cpu = "";

    @Option(
            names = "--mattr",
            paramLabel = "+A,-B",
            split = ",",
            hideParamSyntax = true,
            description = "Add to the features of each function.")
    List<String> features = new ArrayList<>();

    Machine machine(java.util.function.Function<String, ParameterException> misuse) {
        for (String part :
                Stream.concat(Stream.of(triple, cpu), features.stream()).toList()) {
            if (!Machine.isName(part)) {
                throw misuse.apply("'" + PlainText.line(part) + "' is no name of a target, a processor or a feature");
            }
        }
        if (cpu.equals("native")) {
            throw misuse.apply(
                    "-mcpu=native is not supported; name the processor, which 'llc --version' shows as the host CPU");
        }
        return new Machine(
                triple,
                cpu,
                features.stream().filter(feature -> !feature.isEmpty()).toList());
    }
}
