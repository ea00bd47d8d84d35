package dev.loopwright.cli;

import dev.loopwright.pass.Remark;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which remarks are shown and recorded. */
final class RemarkOptions {
    @Option(
            names = {"-Rpass", "--pass-remarks"},
            paramLabel = "REGEX",
            description = "Show what the matching passes did. Without such a filter, all remarks are shown.")
    @Nullable
    Pattern applied;

    @Option(
            names = {"-Rpass-missed", "--pass-remarks-missed"},
            paramLabel = "REGEX",
            description = "Show what the matching passes could not do.")
    @Nullable
    Pattern missed;

    @Option(
            names = {"-Rpass-analysis", "--pass-remarks-analysis"},
            paramLabel = "REGEX",
            description = "Show the matching passes' notes.")
    @Nullable
    Pattern notes;

    @Option(
            names = {"--remarks", "--pass-remarks-output"},
            paramLabel = "FILE",
            description = "Record remarks as LLVM's *.opt.yaml.")
    @Nullable
    Path recordFile;

    @Option(
            names = "--pass-remarks-filter",
            paramLabel = "REGEX",
            description = "Record only the remarks of the matching passes.")
    @Nullable
    Pattern recorded;

    @Option(names = "--report", paramLabel = "FILE", description = "Write an HTML report.")
    @Nullable
    Path reportFile;

    boolean shows(Remark remark, boolean quiet) {
        boolean all = !quiet && applied == null && missed == null && notes == null;
        return all
                || switch (remark.kind()) {
                    case APPLIED -> matches(applied, remark);
                    case MISSED -> matches(missed, remark);
                    case NOTE -> matches(notes, remark);
                    case FAILED -> true;
                };
    }

    boolean records(Remark remark) {
        return recorded == null || matches(recorded, remark);
    }

    private static boolean matches(@Nullable Pattern filter, Remark remark) {
        return filter != null && filter.matcher(remark.pass()).find();
    }
}
