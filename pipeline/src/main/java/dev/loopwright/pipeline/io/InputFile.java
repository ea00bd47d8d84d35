package dev.loopwright.pipeline.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The bytes of an input.
 *
 * @param name what messages and remarks call it
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and too large to copy
public record InputFile(String name, byte[] bytes) {
    public static InputFile read(Path file, String name, int limitInMib) {
        try (InputStream stream = Files.newInputStream(file)) {
            requireWithin(Files.size(file), name, limitInMib);
            return read(stream, name, limitInMib);
        } catch (IOException e) {
            throw InputException.cannot("read", name, e);
        }
    }

    public static InputFile read(InputStream stream, String name, int limitInMib) {
        try {
            byte[] bytes = stream.readNBytes(limitInMib << 20);
            requireWithin(bytes.length + (stream.read() < 0 ? 0L : 1L), name, limitInMib);
            return new InputFile(name, bytes);
        } catch (IOException e) {
            throw InputException.cannot("read", name, e);
        }
    }

    private static void requireWithin(long size, String name, int limitInMib) {
        if (size > (long) limitInMib << 20) {
            throw InputException.in(name, "the file is larger than the limit of " + limitInMib + " MiB");
        }
    }

    /** For a file that the build itself has made. */
    public static String textOf(Path file, Charset encoding) {
        try {
            return Files.readString(file, encoding);
        } catch (IOException e) {
            throw InputException.cannot("read", file, e);
        }
    }
}
