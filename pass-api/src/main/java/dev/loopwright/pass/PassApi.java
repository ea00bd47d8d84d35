package dev.loopwright.pass;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loopwright.ir.PublicApi;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Versions, of this API and of the jars built on it. */
@PublicApi
public final class PassApi {
    /** Rises with each change that breaks compiled passes. */
    public static final int VERSION = 1;

    /** The version of all that is not public API. Any release may change that, so this is the release's number. */
    public static final String INTERNALS_VERSION = "0.2.0";

    private PassApi() {}

    /**
     * Reads the resource {@code version.txt} in the package of a class. The file holds {@code ${project.version}}, and
     * Maven filters it. Unlike a manifest entry, it survives shading and is there before the jar is.
     */
    public static String versionOf(Class<?> owner) {
        try (InputStream text = requireNonNull(
                owner.getResourceAsStream("version.txt"), () -> "no version.txt beside " + owner.getName())) {
            return new String(text.readAllBytes(), UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
