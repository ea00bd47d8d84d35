package dev.loopwright.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.argThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import dev.loopwright.pipeline.io.Folders;
import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.Outputs;
import dev.loopwright.pipeline.io.Processes;
import dev.loopwright.testtools.NeedsLlvm;
import dev.loopwright.testtools.Tools;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.Log;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NativeGoalsTest {
    @TempDir
    Path project;

    @Test
    @NeedsLlvm
    void aChangedHeaderRedoesOnlyTheFilesThatIncludeIt() throws Exception {
        write("one #1 $.h", "#define ONE 1\n");
        write("uses.c", "#include \"one #1 $.h\"\nint one(void) { return ONE + EXTRA; }\n");
        write("other.cpp", "template <class T> T twice(T x) { return x + x; }\nint two() { return twice(1); }\n");
        verify(compile(List.of())).info("Compiled 2 files");

        write("one #1 $.h", "#define ONE 11\n");

        verify(compile(List.of())).info("Compiled 1 file; 1 up to date");
    }

    @Test
    @NeedsLlvm
    void aCrossBuildMakesALibraryForTheOtherMachine() throws Exception {
        write("scale.c", "void scale(int n, float *a) { for (int i = 0; i < n; i++) a[i] *= 3; }\n");
        NativeTarget riscv = new NativeTarget();
        riscv.triple = "riscv64-linux-gnu";
        verify(compile(List.of(riscv)))
                .info(argThat((CharSequence line) -> line.toString().endsWith("riscv64 (riscv64-linux-gnu, rv64gcv)")));
        optimizeAndLink(riscv);

        assertThat(Tools.run("llvm-objdump-22", "-d", project.resolve("native/riscv64/libscale.so")))
                .contains("vsetvli", "vfmul.vf");
    }

    @Test
    @NeedsLlvm
    void halfALibraryFromAKilledBuildStaysOutOfTheJar() throws Exception {
        write("one.c", "int one(void) { return 1; }\n");
        NativeTarget here = new NativeTarget();
        here.name = "here";
        Path library = project.resolve("native/here/libscale.so");
        Files.writeString(Outputs.Draft.of(library).path(), "half");
        compile(List.of(here));

        optimizeAndLink(here);

        assertThat(project.resolve("native/here").toFile().list()).containsExactly("libscale.so");
    }

    @Test
    @NeedsLlvm
    void theIrOfAClassWithVirtualFunctionsCanBeRead() throws Exception {
        write("shape.cpp", "struct Shape { virtual int sides(); };\nint Shape::sides() { return 4; }\n");

        compile(List.of());

        Path ir = Folders.filesIn(project, List.of(".ll")).get(0);
        assertThat(Tools.run(Tools.OPT, "-S", ir)).contains("ret i32 4");
    }

    @Test
    void aMissingClangSaysWhatToInstall() {
        Processes processes = new Processes(project);

        assertThatThrownBy(() -> Clang.find(Optional.empty(), project.toString(), processes))
                .hasMessageContaining("apt-get install clang-22");
        assertThatThrownBy(() -> Clang.find(Optional.of(project.resolve("clang").toString()), "", processes))
                .hasMessageContaining("apt-get install clang-22");
    }

    @Test
    void anOldClangIsRefused() {
        Processes processes = mock(Processes.class);
        when(processes.outputOf(List.of("clang", "-dumpversion"))).thenReturn("14.0.6\n");

        assertThatThrownBy(() -> Clang.find(Optional.of("clang"), "", processes))
                .hasMessageContaining("14.0.6")
                .hasMessageContaining("15 or later");
    }

    @ParameterizedTest
    @CsvSource({
        "riscv64, rva23u64, -march",
        "riscv64, rv64gcv, -march",
        "riscv64, spacemit-x60, -mcpu",
        "aarch64, armv9-a, -march",
        "aarch64, neoverse-n1, -mcpu",
        "amd64, znver3, -march"
    })
    void aLevelIsAnArchitectureAndAnythingElseAProcessor(String triple, String cpu, String flag) {
        assertThat(new NativeTarget.Resolved("any", triple, cpu, new NativeTarget()).flags())
                .contains(flag + "=" + cpu);
    }

    @Test
    void aTargetNameCannotLeaveItsFolder() {
        NativeTarget target = new NativeTarget();
        target.name = "../elsewhere";

        assertThatThrownBy(() -> target.resolve("x86_64-linux-gnu")).isInstanceOf(InputException.class);
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(Files.createDirectories(project.resolve("c")).resolve(name), text);
    }

    private void optimizeAndLink(NativeTarget target) throws MojoFailureException, MojoExecutionException {
        OptimizeMojo optimize = placed(new OptimizeMojo());
        optimize.llvmDirectory = project.resolve("none").toFile();
        optimize.config = project.resolve("loopwright.yaml").toFile();
        optimize.execute();
        LinkMojo link = placed(new LinkMojo());
        link.targets = List.of(target);
        link.linkFlags = Arrays.asList((String) null);
        link.libraryName = "scale";
        link.libraryDirectory = project.resolve("native").toFile();
        link.execute();
    }

    private Log compile(List<NativeTarget> targets) throws MojoFailureException, MojoExecutionException {
        CompileMojo mojo = placed(new CompileMojo());
        mojo.sourceDirectory = project.resolve("c").toFile();
        mojo.targets = targets;
        mojo.defines = Arrays.asList("EXTRA=sizeof \"; $(not a command)\"", null);
        // As Maven passes an empty element, and one with a property that is not set.
        mojo.flags = Arrays.asList(null, " ");
        mojo.includes = Arrays.asList((File) null);
        mojo.execute();
        return mojo.getLog();
    }

    private <T extends LoopwrightMojo> T placed(T mojo) {
        mojo.setLog(mock(Log.class));
        mojo.basedir = project.toFile();
        mojo.outputDirectory = project.resolve("out").toFile();
        mojo.workDirectory = project.resolve("work").toFile();
        return mojo;
    }
}
