package dev.loopwright.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loopwright.testtools.Javac;
import dev.loopwright.testtools.NeedsLlvm;
import dev.loopwright.testtools.Tools;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each owner is in a child of the loader's own class loader. */
@NeedsLlvm
class NativeLibraryTest {
    @TempDir
    Path folder;

    private Path classes;

    @BeforeEach
    void compileTheOwner() throws IOException {
        Javac.compile(folder, Map.of("app.Owner", """
                package app;
                public class Owner implements java.util.function.IntSupplier { public native int getAsInt(); }
                """), Map.of()).close();
        classes = folder.resolve("classes");
    }

    @Test
    void eachClassLoaderGetsOneCopyWhateverTheThreads() throws Exception {
        build("here", 10);
        build("elsewhere", 20);
        index(
                "format=1\r\nhere.system=linux\r\nelsewhere.system=linux\r\nelsewhere.arch=other\r\ngone.system=linux\r\n");
        List<Class<?>> owners = List.of(owner(classes), owner(classes));

        IntStream.range(0, 16).parallel().forEach(turn -> NativeLibrary.load(owners.get(turn % 2), "count"));

        assertThat(List.of(call(owners.get(0)), call(owners.get(0)), call(owners.get(1))))
                .containsExactly(10, 11, 10);
        Path copy = NativeLibrary.path(owners.get(0), "count");
        assertThat(copy).hasSameBinaryContentAs(classes.resolve("native/here/libcount.so"));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(copy.getParent())))
                .isEqualTo("rwx------");
    }

    @Test
    void aJarOfTheFirstReleaseLoads() throws Exception {
        build("my-v1", 30);
        build("another", 40, "--target=riscv64-linux-gnu", "-fuse-ld=" + Tools.LINKER);
        Path jar = folder.resolve("old library.jar");
        Tools.run(Path.of(System.getProperty("java.home"), "bin", "jar"), "cf", jar, "-C", classes, ".");
        Class<?> owner = owner(jar);

        NativeLibrary.load(owner, "count");

        assertThat(call(owner)).isEqualTo(30);
    }

    @Test
    void errorsNameTheirRemedy() throws Exception {
        Class<?> owner = owner(classes);
        assertThatThrownBy(() -> NativeLibrary.load(owner, "count")).hasMessageContaining("<libraryName>");

        build("here", 1);
        index("format=2\n");
        assertThatThrownBy(() -> NativeLibrary.load(owner, "count"))
                .isInstanceOf(UnsatisfiedLinkError.class)
                .hasMessageContaining("as new as the plugin");
    }

    private void build(String target, int start, String... flags) throws IOException {
        Path source = Files.writeString(
                folder.resolve("count.c"),
                "int Java_app_Owner_getAsInt(void) { static int next = " + start + "; return next++; }\n");
        Path library = Files.createDirectories(classes.resolve("native").resolve(target))
                .resolve("libcount.so");
        Tools.run(Tools.CLANG, "-shared", "-fPIC", "-nostdlib", List.of(flags), source, "-o", library);
    }

    private void index(String text) throws IOException {
        Files.writeString(classes.resolve("native/count.properties"), text);
    }

    private static Class<?> owner(Path place) throws Exception {
        return new URLClassLoader(new URL[] {place.toUri().toURL()}, NativeLibrary.class.getClassLoader())
                .loadClass("app.Owner");
    }

    private static int call(Class<?> owner) throws Exception {
        return ((IntSupplier) owner.getConstructor().newInstance()).getAsInt();
    }
}
