package dev.loopwright.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loopwright.engine.Spelling;
import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.report.PlainText;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine;

/** Turns arguments into a command, and its outcome into an exit status. */
public final class Main {
    static final int BAD_INPUT = 1;
    static final int BAD_USAGE = 2;
    static final int OWN_FAULT = 3;

    private Main() {}

    public static void main(String[] arguments) {
        Streams streams = new Streams(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new PrintWriter(new OutputStreamWriter(System.err, UTF_8)));
        System.exit(run(List.of(arguments), streams, () -> Optimizer.load(ClassLoader.getSystemClassLoader())));
    }

    static int run(List<String> arguments, Streams streams, Supplier<Optimizer> optimizer) {
        // Not a picocli subcommand: reading its annotations would slow every other start.
        Runnable command = switch (arguments.isEmpty() ? "" : arguments.get(0)) {
            case "compare" -> new CompareCommand(streams, optimizer);
            case "cc" -> new CcCommand(streams, optimizer);
            case "tune" -> new TuneCommand(streams, optimizer);
            case "report" -> new ReportCommand(streams, optimizer);
            default -> new OptimizeCommand(streams, optimizer);
        };
        List<String> own = arguments.subList(command instanceof OptimizeCommand ? 0 : 1, arguments.size());
        CommandLine line = new CommandLine(command)
                .setExpandAtFiles(false)
                .setStopAtPositional(command instanceof CcCommand)
                .setPosixClusteredShortOptionsAllowed(false)
                .setOverwrittenOptionsAllowed(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(32);
        try {
            line.parseArgs(line.isStopAtPositional() ? own.toArray(String[]::new) : withTwoDashes(own, line));
            if (line.isUsageHelpRequested()) {
                streams.print(line.getUsageMessage(CommandLine.Help.Ansi.OFF));
            } else {
                command.run();
            }
            return command instanceof CommandLine.IExitCodeGenerator compiler ? compiler.getExitCode() : 0;
        } catch (CommandLine.ParameterException e) {
            streams.say("loopwright: error: " + e.getMessage() + suggestion(e) + "\nSee '" + line.getCommandName()
                    + " --help'.\n");
            return BAD_USAGE;
        } catch (InputException e) {
            streams.say(PlainText.lines(e.getMessage()) + "\n");
            return BAD_INPUT;
        } catch (OutOfMemoryError e) {
            streams.say("loopwright: error: out of memory; give Java more, as with JDK_JAVA_OPTIONS=-Xmx4g\n");
            return OWN_FAULT;
        } catch (RuntimeException | Error e) {
            streams.say("loopwright: internal error; please report it with the input and this trace:\n");
            e.printStackTrace(streams.err());
            streams.err().flush();
            return OWN_FAULT;
        }
    }

    private static String suggestion(CommandLine.ParameterException e) {
        return e instanceof CommandLine.UnmatchedArgumentException unmatched && unmatched.isUnknownOption()
                ? Spelling.nearest(
                                unmatched.getUnmatched().get(0).replaceFirst("=.*", ""),
                                e.getCommandLine().getCommandSpec().optionsMap().keySet())
                        .map(name -> "; did you mean '" + name + "'?")
                        .orElse("")
                : "";
    }

    /** As in opt, a long option may start with one dash. What follows {@code --} or a benchmark is not ours. */
    private static String[] withTwoDashes(List<String> arguments, CommandLine line) {
        String[] words = arguments.toArray(String[]::new);
        for (int i = 0; i < words.length; i++) {
            if (words[i].startsWith("-")
                    && line.getCommandSpec().optionsMap().containsKey("-" + words[i].split("=", 2)[0])) {
                words[i] = "-" + words[i];
            }
            if (words[i].equals("--") || words[i].equals(CompareCommand.BENCHMARK)) {
                break;
            }
        }
        return words;
    }
}
