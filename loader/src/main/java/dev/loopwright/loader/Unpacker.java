package dev.loopwright.loader;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

/** Copies a library out of its jar, into a new folder that only this user can enter. */
final class Unpacker {
    static final String PROPERTY = "loopwright.native.dir";

    private static final String REMEDY = "; name another folder with -D" + PROPERTY + "=FOLDER";

    private Unpacker() {}

    static Path unpack(URL library, String name) {
        Path parent = Paths.get(System.getProperty(PROPERTY, System.getProperty("java.io.tmpdir", ".")))
                .toAbsolutePath();
        try (InputStream bytes = open(library)) {
            Path folder = Files.createTempDirectory(
                    Files.isDirectory(parent) ? parent : Files.createDirectories(parent), "loopwright-");
            Path file = folder.resolve(name);
            folder.toFile().deleteOnExit();
            file.toFile().deleteOnExit();
            Files.copy(bytes, file);
            // The kernel denies this on a file system that is mounted noexec, whatever the file's mode.
            if (file.toFile().setExecutable(true) && !Files.isExecutable(file)) {
                throw new UnsatisfiedLinkError(parent + " does not allow code to run from it" + REMEDY);
            }
            return file;
        } catch (IOException e) {
            throw failure("cannot unpack " + name + " into " + parent + " (" + e + ")" + REMEDY, e);
        }
    }

    /** A cached jar would stay open after its class loader is closed. */
    static InputStream open(URL resource) throws IOException {
        URLConnection connection = resource.openConnection();
        connection.setUseCaches(false);
        return connection.getInputStream();
    }

    static UnsatisfiedLinkError failure(String message, Throwable cause) {
        UnsatisfiedLinkError error = new UnsatisfiedLinkError(message);
        error.initCause(cause);
        return error;
    }
}
