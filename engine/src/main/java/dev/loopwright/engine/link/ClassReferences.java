package dev.loopwright.engine.link;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What one class file refers to. Types go by their binary names, since they may not exist.
 *
 * @param types all that its code and its signatures name
 * @param implemented those that it extends or implements, be it with a lambda
 */
public record ClassReferences(String name, Set<String> types, Set<String> implemented, Set<MemberReference> members) {
    /** Reads some classes, and all of their {@code own} kind that they lead to. No class is loaded. */
    public static List<ClassReferences> reachedFrom(
            Collection<String> roots, Predicate<String> own, ClassLoader loader) {
        List<ClassReferences> reached = new ArrayList<>();
        Set<String> seen = new HashSet<>(roots);
        Deque<String> pending = new ArrayDeque<>(roots);
        while (!pending.isEmpty()) {
            ClassReferences next = read(pending.remove(), loader);
            reached.add(next);
            next.types().stream().filter(seen::add).filter(own).forEach(pending::add);
        }
        return reached;
    }

    public static boolean isLoopwright(String type) {
        return type.startsWith("dev.loopwright.");
    }

    static String fileOf(String type) {
        return type.replace('.', '/') + ".class";
    }

    private static ClassReferences read(String type, ClassLoader loader) {
        try (InputStream file = loader.getResourceAsStream(fileOf(type))) {
            if (file == null) {
                throw new IOException("no class file for " + type);
            }
            return ReferenceCollector.collect(type, file.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
