package dev.loopwright.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import dev.loopwright.pipeline.io.Folders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.Log;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OptimizeMojoTest {
    private static final Path EXAMPLE = Path.of("..", "examples", "first-nest", "src", "main", "llvm", "recurrence.ll");

    @TempDir
    Path project;

    private Path source;
    private Path output;

    @BeforeEach
    void copyTheExample() throws IOException {
        source = Files.copy(
                EXAMPLE,
                Files.createDirectories(project.resolve("src/main/llvm/deep")).resolve("a.ll"));
        output = project.resolve("target/loopwright/deep/a.ll");
    }

    @Test
    void unchangedWorkIsSkippedAndItsReportReplayed() throws Exception {
        verify(run()).info("Optimized 1 file");
        String report = Files.readString(project.resolve("target/loopwright/report.html"));

        verify(run()).info("Nothing to do: 1 file up to date");
        assertThat(project.resolve("target/loopwright/report.html")).hasContent(report);
    }

    @Test
    void aChangedConfigOrADamagedOutputIsRedone() throws Exception {
        run();
        Files.writeString(project.resolve("loopwright.yaml"), "passes: []\n");
        verify(run()).info("Optimized 1 file");

        Files.writeString(output, "cut short");
        verify(run()).info("Optimized 1 file");
        assertThat(output).hasSameBinaryContentAs(source);

        Files.writeString(
                Folders.filesIn(project.resolve("target/work"), List.of(".json"))
                        .get(0),
                "{\"settings\":");
        verify(run()).info("Optimized 1 file");
    }

    @Test
    void outputsGoWithTheirSource() throws Exception {
        run();
        Files.delete(source);
        run();

        assertThat(Folders.filesIn(project.resolve("target/loopwright"), List.of("")))
                .isEmpty();
    }

    @Test
    void aSourceThatBreaksLeavesNoOutput() throws Exception {
        run();
        Files.writeString(source, "define void @f() {\n");

        assertThatThrownBy(this::run)
                .isInstanceOf(MojoFailureException.class)
                .hasMessageContaining("a.ll:")
                .hasNoCause();
        assertThat(output).doesNotExist();
    }

    @Test
    void aWorkerDoesLargeInputsAndLeavesErrorsToTheGoal() throws Exception {
        Files.writeString(source, "; padding\n".repeat(120_000), StandardOpenOption.APPEND);
        Path broken = Files.writeString(source.resolveSibling("b.ll"), "define void @f() {\n");
        OptimizeMojo mojo = mojo();
        Artifact everything = mock(Artifact.class);
        when(everything.getFile()).thenReturn(new File(System.getProperty("java.class.path")));
        mojo.pluginArtifacts = List.of(everything);
        assertThatThrownBy(mojo::execute)
                .isInstanceOf(MojoFailureException.class)
                .hasMessageContaining("b.ll:");
        verify(mojo.getLog()).info("Optimizing 2 files in a second JVM");
        verify(mojo.getLog(), never()).warn(any(CharSequence.class));
        Files.delete(broken);
        verify(run()).info("Nothing to do: 1 file up to date");
        assertThat(output).content().contains("lw.fast");
    }

    @Test
    void skipDoesNothing() throws Exception {
        OptimizeMojo mojo = mojo();
        mojo.skip = true;
        mojo.execute();

        assertThat(project.resolve("target")).doesNotExist();
    }

    private Log run() throws MojoFailureException, MojoExecutionException {
        OptimizeMojo mojo = mojo();
        mojo.execute();
        return mojo.getLog();
    }

    private OptimizeMojo mojo() {
        OptimizeMojo mojo = new OptimizeMojo();
        mojo.setLog(mock(Log.class));
        mojo.basedir = project.toFile();
        mojo.outputDirectory = project.resolve("target/loopwright").toFile();
        mojo.workDirectory = project.resolve("target/work").toFile();
        mojo.llvmDirectory = project.resolve("src/main/llvm").toFile();
        mojo.config = project.resolve("loopwright.yaml").toFile();
        mojo.strict = true;
        return mojo;
    }
}
