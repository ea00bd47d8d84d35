package dev.loopwright.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** opt's ways of looking inside a run. */
final class DebugOptions {
    enum Changes {
        ALL,
        QUIET,
        DIFF
    }

    @Option(
            names = "--print-after",
            paramLabel = "PASS",
            split = ",",
            description =
                    "Print each nest as pseudo-C after these passes, with their plans. 'lift' prints it before any.")
    List<String> printAfter = new ArrayList<>();

    @Option(names = "--print-after-all", description = "The same for every pass.")
    boolean printAfterAll;

    @Option(
            names = "--print-changed",
            arity = "0..1",
            fallbackValue = "all",
            paramLabel = "quiet|diff",
            preprocessor = AttachedValueOnly.class,
            description = "Print a nest whenever a pass changes it.")
    @Nullable
    Changes printChanged;

    @Option(
            names = "--filter-print-funcs",
            paramLabel = "NAME",
            split = ",",
            description = "Print only the nests of these functions.")
    List<String> functions = new ArrayList<>();

    @Option(names = "--time-passes", description = "Print the time that each pass and phase took.")
    boolean timePasses;

    @Option(
            names = "--opt-bisect-limit",
            paramLabel = "N",
            description = "Run only the first N pairs of pass and nest; -1 runs and numbers all.")
    @Nullable
    Integer bisectLimit;

    /** Keeps {@code --print-changed in.ll} from taking the file for its value. */
    static final class AttachedValueOnly implements IParameterPreprocessor {
        @Override
        @SuppressWarnings("JdkObsolete") // picocli's signature
        public boolean preprocess(
                Stack<String> arguments, CommandSpec command, ArgSpec option, Map<String, Object> info) {
            if (" ".equals(info.get("separator"))) {
                arguments.push(Changes.ALL.name());
            }
            return false;
        }
    }
}
