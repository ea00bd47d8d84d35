package dev.loopwright.pipeline.io;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds files. */
public final class Folders {
    private Folders() {}

    /** The files at any depth whose names end in one of the ways, sorted; none if there is no such folder. */
    public static List<Path> filesIn(Path folder, List<String> endings) {
        List<Path> files = new ArrayList<>();
        SimpleFileVisitor<Path> collector = new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile()
                        && !file.getFileName().toString().startsWith(".")
                        && endings.stream().anyMatch(file.toString()::endsWith)) {
                    files.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                // A link to a folder above it leads to nothing new.
                return failure instanceof FileSystemLoopException
                        ? FileVisitResult.CONTINUE
                        : super.visitFileFailed(file, failure);
            }
        };
        try {
            if (Files.isDirectory(folder)) {
                Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, collector);
            }
        } catch (IOException e) {
            throw InputException.cannot("read", folder, e);
        }
        return files.stream().sorted().toList();
    }
}
