package dev.loopwright.cli;

import dev.loopwright.pipeline.OpenMp;
import dev.loopwright.pipeline.io.Processes;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Adds OpenMP's runtime to a call that links code which the pass {@code parallelize} has made. */
record ThreadedLink(String compiler, CompilerCall call, Streams streams) {
    /** The flags to append, if the call links and one of the files needs them. */
    List<String> flagsFor(Collection<Path> files) {
        if (!call.links() || files.stream().noneMatch(OpenMp::isNeededBy)) {
            return List.of();
        }
        List<String> flags = OpenMp.flags(
                call.words(),
                question -> new Processes(Path.of("."))
                        .outputOf(Stream.of(List.of(compiler), call.searchFlags(), List.of(question))
                                .flatMap(List::stream)
                                .toList()));
        if (flags.contains("-lgomp")) {
            streams.say("loopwright: note: " + OpenMp.ADDED + "\n");
        }
        return flags;
    }
}
