package dev.loopwright.pipeline.config;

import dev.loopwright.engine.Stage;
import java.util.List;
import java.util.Optional;

/**
 * What the config says about the functions that match a pattern.
 *
 * @param place the file, line and column of the rule
 * @param passes their own order, which is empty if they are excluded
 * @param expected the passes that must be applied in each of them
 */
public record FunctionRule(NamePattern pattern, String place, Optional<List<Stage>> passes, List<String> expected) {}
