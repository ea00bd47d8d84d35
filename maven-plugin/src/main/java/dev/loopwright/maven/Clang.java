package dev.loopwright.maven;

import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.Processes;
import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.maven.plugin.logging.Log;

/** The compiler that the native goals run. */
record Clang(String program, String version, String hostTriple, Processes processes) {
    private static final int OLDEST = 15;
    private static final int NEWEST = 22;
    private static final String ADVICE = "install clang " + NEWEST + " (on Debian: apt-get install clang-" + NEWEST
            + " lld-" + NEWEST + "), or name one with -Dloopwright.clang";

    /** Takes the named program, or else the newest supported one in the folders of the search path. */
    static Clang find(Optional<String> named, String searchPath, Processes processes) {
        List<String> folders =
                Pattern.compile(File.pathSeparator).splitAsStream(searchPath).toList();
        String program = named.or(() -> Stream.concat(
                                IntStream.iterate(NEWEST, major -> major >= OLDEST, major -> major - 1)
                                        .mapToObj(major -> "clang-" + major),
                                Stream.of("clang", "clang.exe"))
                        .flatMap(name -> folders.stream().map(folder -> new File(folder, name)))
                        .filter(File::canExecute)
                        .map(File::getPath)
                        .findFirst())
                .orElseThrow(() -> InputException.of("there is no clang on the path; " + ADVICE));
        String version = ask(program, "-dumpversion", processes);
        Matcher major = Pattern.compile("(\\d{1,3})\\.").matcher(version);
        if (!major.lookingAt() || Integer.parseInt(major.group(1)) < OLDEST) {
            throw InputException.in(
                    program, "has version '" + version + "', but clang " + OLDEST + " or later is needed; " + ADVICE);
        }
        return new Clang(program, version, ask(program, "-dumpmachine", processes), processes);
    }

    private static String ask(String program, String question, Processes processes) {
        try {
            return processes.outputOf(List.of(program, question)).strip();
        } catch (InputException e) {
            throw InputException.all(List.of(String.valueOf(e.getMessage()), ADVICE));
        }
    }

    /** Runs it with the arguments, and returns its warnings. */
    String run(List<String> arguments, Log log) {
        List<String> command =
                Stream.concat(Stream.of(program), arguments.stream()).toList();
        log.debug(String.join(" ", command));
        return processes.outputOf(command);
    }
}
