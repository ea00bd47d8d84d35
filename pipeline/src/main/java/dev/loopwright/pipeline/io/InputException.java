package dev.loopwright.pipeline.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;

/** Something that the user supplied cannot be used. The message is complete: place, cause and remedy. */
public final class InputException extends RuntimeException {
    private InputException(String message) {
        super(message);
    }

    public static InputException of(String cause) {
        return new InputException("loopwright: error: " + cause);
    }

    public static InputException in(String file, String cause) {
        return new InputException(file + ": error: " + cause);
    }

    public static InputException at(String file, int line, int column, String cause) {
        return in(file + ":" + line + ":" + column, cause);
    }

    /** Several complete messages as one. */
    public static InputException all(List<String> messages) {
        return new InputException(String.join("\n", messages));
    }

    /** @param action what failed, such as "read" */
    public static InputException cannot(String action, Object file, IOException e) {
        return in(file.toString(), "cannot " + action + ": " + describe(e));
    }

    private static String describe(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file or directory";
        }
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (e instanceof FileAlreadyExistsException exists) {
            return exists.getFile() + " is not a directory";
        }
        return String.valueOf(e instanceof FileSystemException failure ? failure.getReason() : e.getMessage());
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
