package dev.loopwright.pipeline.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** Writes files so that they appear whole or not at all: each is written beside its place, and then renamed. */
public final class Outputs {
    private static final String DRAFT = ".loopwright-draft-";

    private Outputs() {}

    public static void write(Path file, String text) {
        write(file, text.getBytes(UTF_8));
    }

    public static void write(Path file, byte[] bytes) {
        writeAll(Map.of(file, bytes));
    }

    /** Keeps the file's permissions. */
    public static void copy(Path from, Path to) {
        try (Draft draft = Draft.of(to)) {
            Files.copy(from, draft.path(), StandardCopyOption.COPY_ATTRIBUTES);
            draft.publish();
        } catch (IOException e) {
            throw InputException.cannot("write", to, e);
        }
    }

    /** Renames none of the files until all are written. */
    public static void writeAll(Map<Path, byte[]> files) {
        List<Draft> drafts = new ArrayList<>();
        try {
            files.forEach((file, bytes) -> {
                Draft draft = Draft.of(file);
                drafts.add(draft);
                draft.fill(bytes);
            });
            drafts.forEach(Draft::publish);
        } finally {
            drafts.forEach(Draft::close);
        }
    }

    /** A file in the making. Closing it discards whatever was not published. */
    public static final class Draft implements AutoCloseable {
        private final Path name;
        private final Path destination;
        private final Path path;

        private Draft(Path name, Path destination, Path path) {
            this.name = name;
            this.destination = destination;
            this.path = path;
        }

        public static Draft of(Path file) {
            try {
                if (isSpecial(file)) {
                    return new Draft(file, file, file);
                }
                if (Files.isDirectory(file)) {
                    throw InputException.in(file.toString(), "cannot write: it is a directory");
                }
                Path destination = resolve(file);
                Path folder = requireNonNull(destination.getParent());
                if (!Files.isDirectory(folder)) {
                    Files.createDirectories(folder);
                }
                String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
                return new Draft(file, destination, folder.resolve(DRAFT + unique));
            } catch (IOException e) {
                throw InputException.cannot("write", file, e);
            }
        }

        /** Where to write the contents. */
        public Path path() {
            return path;
        }

        private void fill(byte[] bytes) {
            try {
                Files.write(path, bytes);
            } catch (IOException e) {
                throw InputException.cannot("write", name, e);
            }
        }

        public void publish() {
            try {
                if (!path.equals(destination)) {
                    Files.move(path, destination, StandardCopyOption.ATOMIC_MOVE);
                }
            } catch (IOException e) {
                throw InputException.cannot("write", name, e);
            }
        }

        @Override
        public void close() {
            if (!path.equals(destination)) {
                delete(path);
            }
        }
    }

    /** A device or a pipe, such as /dev/null, is written to and never replaced. */
    public static boolean isSpecial(Path file) {
        return Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file);
    }

    /** Whether writing one would replace the other. Neither has to exist. */
    public static boolean isSameFile(Path one, Path other) {
        return !isSpecial(one) && !isSpecial(other) && resolve(one).equals(resolve(other));
    }

    private static Path resolve(Path file) {
        try {
            return Files.exists(file)
                    ? file.toRealPath()
                    : file.toAbsolutePath().normalize();
        } catch (IOException e) {
            throw InputException.cannot("read", file, e);
        }
    }

    /** Deletes what a killed run left in a folder. Nothing else may be writing there. */
    public static void deleteDrafts(Path folder) {
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, DRAFT + "*")) {
                drafts.forEach(Outputs::delete);
            } catch (IOException e) {
                throw InputException.cannot("read", folder, e);
            }
        }
    }

    public static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw InputException.cannot("delete", file, e);
        }
    }
}
