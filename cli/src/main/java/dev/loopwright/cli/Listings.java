package dev.loopwright.cli;

import dev.loopwright.engine.Stage;
import dev.loopwright.pass.Option;
import dev.loopwright.pass.PassProvider;
import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.config.Config;
import java.util.StringJoiner;

/** What the optimizer says about itself. */
final class Listings {
    private Listings() {}

    static String passes(Optimizer optimizer) {
        StringJoiner text = new StringJoiner("\n", "", "\n");
        for (PassProvider pass : optimizer.catalog().providers()) {
            text.add(pass.name() + " " + pass.version()).add("  " + pass.description());
            pass.options().forEach(option -> text.add(describe(option)));
        }
        return text.toString();
    }

    private static <T> String describe(Option<T> option) {
        return "    " + option.name() + ": " + option.expected() + " (default " + option.spell(option.defaultValue())
                + ")\n      " + option.description();
    }

    static String versions(Optimizer optimizer) {
        StringJoiner text = new StringJoiner("\n  ", "", "\n").add("loopwright " + Optimizer.version());
        optimizer
                .versions(Config.of(
                        optimizer.catalog().providers().stream().map(Stage::of).toList()))
                .forEach((name, version) -> text.add(name + " " + version));
        return text.toString();
    }
}
