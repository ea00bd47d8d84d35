package dev.loopwright.maven;

import dev.loopwright.engine.OptimizerFault;
import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.report.ProfileFile;
import java.io.File;
import java.util.List;
import java.util.Objects;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** What all goals share: the folders, the skip switch, and how errors end a build. */
abstract class LoopwrightMojo extends AbstractMojo {
    /** Skips the goal. */
    @Parameter(property = "loopwright.skip", defaultValue = "false")
    boolean skip;

    @Parameter(defaultValue = "${project.basedir}", readonly = true)
    File basedir;

    /** Where the optimized IR, the remarks and the report go. */
    @Parameter(property = "loopwright.outputDirectory", defaultValue = "${project.build.directory}/loopwright")
    File outputDirectory;

    /** Where the IR of the C sources is kept, with the record of what is up to date. */
    @Parameter(property = "loopwright.workDirectory", defaultValue = "${project.build.directory}/loopwright-work")
    File workDirectory;

    /** The profile that runs record into and builds read; by default loopwright.profile beside the POM. */
    @Parameter(property = "loopwright.profileFile")
    @Nullable
    File profileFile;

    abstract void run();

    @Override
    public final void execute() throws MojoFailureException, MojoExecutionException {
        if (skip) {
            getLog().info("Skipped");
            return;
        }
        try {
            run();
        } catch (InputException e) {
            throw new MojoFailureException(e.getMessage());
        } catch (OptimizerFault e) {
            throw new MojoExecutionException(e.getMessage(), e);
        }
    }

    /** Maven hands over null for an empty element, and for one that names a property that is not set. */
    static <T> List<T> given(List<T> entries) {
        return entries.stream()
                .filter(entry -> entry != null && !entry.toString().isBlank())
                .toList();
    }

    Layout layout() {
        return new Layout(basedir.toPath(), outputDirectory.toPath(), workDirectory.toPath());
    }

    File profileFile() {
        return Objects.requireNonNullElse(profileFile, new File(basedir, ProfileFile.USUAL_NAME));
    }
}
