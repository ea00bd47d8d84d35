package dev.loopwright.cli;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.InputFile;
import dev.loopwright.pipeline.io.Json;
import dev.loopwright.pipeline.report.FileReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What {@code cc} leaves beside an output, for {@code report}.
 *
 * @param outputHash tells whether the output is still the one that this describes
 * @param directory where the compiler ran
 */
record CompileRecord(int format, String outputHash, String directory, List<Source> sources) {
    static final int FORMAT = 1;
    static final String ENDING = ".loopwright.json";

    private static final int LIMIT_IN_MIB = 512;

    /**
     * @param fingerprint of the config as it was then
     * @param profile where runs leave their measurements
     */
    record Source(Optional<String> config, String fingerprint, String profile, FileReport report) {}

    byte[] bytes() {
        return Json.bytesOf(this);
    }

    static CompileRecord read(Path file) {
        String remedy = "; delete it, and compile its source again";
        try {
            JsonNode tree = Json.MAPPER.readTree(
                    InputFile.read(file, file.toString(), LIMIT_IN_MIB).bytes());
            if (tree.path("format").asInt() != FORMAT) {
                throw InputException.in(file.toString(), "this is not a record of format " + FORMAT + remedy);
            }
            return Json.MAPPER.treeToValue(tree, CompileRecord.class);
        } catch (IOException e) {
            String cause = e instanceof JacksonException json ? json.getOriginalMessage() : e.getMessage();
            throw InputException.in(file.toString(), "the record is damaged (" + cause + ")" + remedy);
        }
    }
}
