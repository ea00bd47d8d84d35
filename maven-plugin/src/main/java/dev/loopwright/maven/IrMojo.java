package dev.loopwright.maven;

import dev.loopwright.engine.Controls;
import dev.loopwright.pipeline.Optimizer;
import java.io.File;
import org.apache.maven.plugins.annotations.Parameter;

/** What the goals that run passes share. */
abstract class IrMojo extends LoopwrightMojo {

    /** The folder of the .ll files. */
    @Parameter(property = "loopwright.llvmDirectory", defaultValue = "${project.basedir}/src/main/llvm")
    File llvmDirectory;

    /** The config file. If the default one does not exist, the default passes run. */
    @Parameter(property = "loopwright.config", defaultValue = "${project.basedir}/" + IrInputs.DEFAULT_CONFIG)
    File config;

    /** Applies each legal transformation, profitable or not. For tests. */
    @Parameter(property = "loopwright.ignoreCost", defaultValue = "false")
    boolean ignoreCost;

    /** Fails the build if a pass is at fault, rather than keep the function as it was. */
    @Parameter(property = "loopwright.strict", defaultValue = "false")
    boolean strict;

    Optimizer optimizer() {
        return Optimizer.load(getClass().getClassLoader());
    }

    IrInputs inputs() {
        return new IrInputs(layout(), llvmDirectory, config);
    }

    Controls controls() {
        return Controls.of(ignoreCost, strict).describing();
    }
}
