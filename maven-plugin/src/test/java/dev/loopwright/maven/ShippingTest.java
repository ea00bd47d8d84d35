package dev.loopwright.maven;

import static dev.loopwright.maven.NativeProject.target;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loopwright.loader.NativeLibrary;
import dev.loopwright.pipeline.io.Processes;
import dev.loopwright.testtools.Javac;
import dev.loopwright.testtools.NeedsLlvm;
import dev.loopwright.testtools.Tools;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

@NeedsLlvm
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class ShippingTest {
    private static final String FUSED = "float fused(float a, float b, float c) { return a * b + c; }\n";

    @TempDir
    Path folder;

    private NativeProject project;

    @BeforeEach
    void place() {
        project = new NativeProject(folder);
    }

    @Test
    void levelsWithAndWithoutFmaGetAWarningOrTheSameBits() throws Exception {
        project.write("c/k.c", FUSED);
        NativeTarget levels = target(null, null, "x86-64-v2", "x86-64-v3");

        project.build(levels);
        assertThat(project.warnings).singleElement().asString().contains("FMA: x86-64-v3.", "<sameBits>");
        assertThat(code("x86-64-v3/libk.so")).contains("vfmadd");

        project.compile.sameBits = true;
        project.build(levels);
        assertThat(project.warnings).isEmpty();
        assertThat(code("x86-64-v3/libk.so")).contains("vmulss").doesNotContain("vfmadd");
    }

    @Test
    void theIndexFollowsTheTargetsAndTheirFlags() throws Exception {
        project.write("c/k.c", """
                #include <stdio.h>
                void say(void) { puts("k"); }
                __attribute__((target("avx512f"))) void picked_at_run_time(void) {}
                """);
        NativeTarget own = target("own", null, "x86-64-v2");
        own.flags = List.of("-mbmi2");

        project.build(own, target("rv", "riscv64-linux-gnu"));
        assertThat(project.infos).contains("classes/native/own-x86-64-v2/libk.so needs glibc 2.2.5 or later");
        assertThat(project.built("k.properties"))
                .content()
                .startsWith("format=1\n")
                .contains(
                        "own-x86-64-v2.features=bmi2,",
                        "rv.arch=riscv64\n",
                        "rv.glibc=2.27\n",
                        "rv.libc=glibc\n",
                        ",v,")
                .doesNotContain("avx");

        project.build(own);
        assertThat(project.built("k.properties")).content().doesNotContain("rv.");
    }

    @Test
    void anOldProcessorGetsAClearErrorUntilThereIsALevelForIt() throws Exception {
        Tools.leaveOutWithout("qemu-x86_64");
        project.write("c/k.c", "int Java_Main_answer(void) { return 42; }\n");
        Javac.compile(folder, Map.of("Main", """
                public class Main {
                    static native int answer();
                    public static void main(String[] arguments) {
                        dev.loopwright.loader.NativeLibrary.load(Main.class, "k");
                        System.out.print("got " + answer());
                    }
                }
                """), Map.of()).close();

        project.build();
        assertThat(onNehalem())
                .contains("x86_64, which is for x86-64-v3, and needs avx avx2", "sse4.2")
                .doesNotContain("got");

        project.build(target(null, null, "x86-64-v2", "x86-64-v3"));
        assertThat(onNehalem()).endsWith("got 42");
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = "aarch64-linux-gnu")
    void undefinedSymbolsAreNamedInEachBuild(String triple) throws Exception {
        project.write("c/k.c", """
                #include <math.h>
                int lost(void), gone(void);
                __attribute__((weak)) int optional(void);
                double use(double x) { return lost() + gone() + optional() + sin(x); }
                """);
        for (int build = 0; build < 2; build++) {
            project.build(target("t", triple));
            assertThat(project.warnings).singleElement().asString().contains("t/libk.so: nothing defines gone, lost.");
        }
        assertThat(symbols("t/libk.so")).contains("U lost");

        project.link.failOnUndefinedSymbols = true;
        assertThatThrownBy(() -> project.build(target("t", triple))).hasMessageContaining("gone, lost");
        assertThat(project.built("t/libk.so")).doesNotExist();
    }

    @Test
    void openMpReachesTheLink() throws Exception {
        project.write(
                "c/k.c",
                "void fill(int n, int *a) {\n#pragma omp parallel for\nfor (int i = 0; i < n; i++) a[i] = i;\n}\n");
        project.compile.cFlags = List.of("-fopenmp");

        project.build();

        assertThat(project.warnings).isEmpty();
        assertThat(Tools.run("llvm-readelf-22", "-d", project.built("x86_64/libk.so")))
                .contains("libomp");
    }

    @Test
    void onlyTheExportsShowInAStrippedLibrary() throws Exception {
        project.write("c/k.c", "int helper(void) { return 1; }\nint Java_A_b(void) { return helper(); }\n");
        project.link.exports = List.of("Java_*");
        project.link.strip = true;

        project.build();

        assertThat(symbols("x86_64/libk.so")).contains("Java_A_b").doesNotContain("helper");
        assertThat(Tools.run("llvm-readelf-22", "-S", project.built("x86_64/libk.so")))
                .doesNotContain(".symtab", ".debug");
    }

    @Test
    void sourcesComeFromSeveralFoldersInSeveralLanguages() throws Exception {
        project.write("c/k.c", "int in_c(void) { return ONLY_C; }\n");
        project.write("c/tests/broken.c", "not C\n");
        project.write("c/k.cpp", "consteval int two() { return 2; }\nextern \"C\" int in_cxx() { return two(); }\n");
        project.write("c/x86/k.S", "#define NAME in_assembly\n.globl NAME\nNAME: ret\n");
        project.write("c/x86/plain.s", ".globl in_plain_assembly\nin_plain_assembly: ret\n");
        project.write("c/arm/k.S", "mov x0, x1\n");
        project.compile.sourceDirectories = List.of(
                project.write("other code/k.c", "int in_other(void) { return 3; }\n")
                        .getParent()
                        .toFile());
        project.compile.sourceExcludes = List.of("**/tests/");
        project.compile.flags = List.of("-std=c++20");
        project.compile.cFlags = List.of("-DONLY_C=1");
        NativeTarget here = target("here", null);

        project.build(here);
        assertThat(symbols("here/libk.so"))
                .contains("in_c\n", "in_cxx", "in_other")
                .doesNotContain("assembly");

        here.sourceIncludes = List.of("x86/*");
        project.build(here);
        assertThat(symbols("here/libk.so")).contains("in_cxx", "in_assembly", "in_plain_assembly");
        assertThat(project.warnings).isEmpty();
    }

    @Test
    void aMissingHeaderGetsItsRemedy() throws Exception {
        project.write("c/k.c", "#include <stdio.h>\n");
        NativeTarget bare = target("bare", "riscv64-linux-musl");
        bare.sysroot = Files.createDirectory(folder.resolve("empty")).toFile();
        assertThatThrownBy(() -> project.build(bare)).hasMessageContaining("name them with <sysroot>");

        project.write("c/k.c", "#include \"mine.h\"\n");
        assertThatThrownBy(() -> project.build()).hasMessageContaining("holds mine.h in <includes>");
    }

    private String onNehalem() throws Exception {
        Path loader = Path.of(NativeLibrary.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        return new Processes(folder)
                .run(Stream.of(
                                "qemu-x86_64",
                                "-cpu",
                                "Nehalem",
                                Path.of(System.getProperty("java.home"), "bin", "java"),
                                "-Xint",
                                "-cp",
                                "classes" + File.pathSeparator + loader,
                                "Main")
                        .map(String::valueOf)
                        .toList())
                .output();
    }

    private String code(String library) {
        return Tools.run("llvm-objdump-22", "-d", project.built(library));
    }

    private String symbols(String library) {
        return Tools.run("llvm-nm-22", "-D", project.built(library));
    }
}
