package dev.loopwright.loader;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Finds the build of a library, under {@code native/} among a class's resources, that best fits this system, C library
 * and processor. Any thread may call these methods, any number of times.
 *
 * <p>The system property {@code loopwright.native.target} forces the build in the folder of that name, and {@code
 * loopwright.native.target.NAME} does so for one library. {@code loopwright.native.dir} names the folder in which to
 * unpack, in place of the temporary one.
 */
public final class NativeLibrary {
    /** The JVM lets only one class loader load a file, so each has its own copies. */
    private static final Map<ClassLoader, Map<String, Path>> COPIES = new WeakHashMap<>();

    private NativeLibrary() {}

    /**
     * Loads the library for the native methods of the owner, and of all classes of its class loader.
     *
     * @param name without prefix and extension
     * @throws UnsatisfiedLinkError if no build fits, or it cannot be unpacked or loaded
     */
    public static void load(Class<?> owner, String name) {
        Delegation.load(owner, path(owner, name));
    }

    /**
     * Unpacks the library without loading it, as the foreign function API needs it. The file lasts until the JVM ends,
     * and is the one that {@link #load} takes.
     *
     * @throws UnsatisfiedLinkError if no build fits, or it cannot be unpacked
     */
    public static Path path(Class<?> owner, String name) {
        synchronized (COPIES) {
            Path known = copiesOf(owner).get(name);
            if (known != null) {
                return known;
            }
        }
        Build best = Choice.among(Catalog.of(owner, name), name, Machine::current);
        synchronized (COPIES) {
            return copiesOf(owner).computeIfAbsent(name, unused -> Unpacker.unpack(best.location(), best.file()));
        }
    }

    private static Map<String, Path> copiesOf(Class<?> owner) {
        return COPIES.computeIfAbsent(owner.getClassLoader(), unused -> new HashMap<>());
    }
}
