package dev.loopwright.analysis.lift;

import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.lower.NestSite;
import dev.loopwright.ir.nest.Nest;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A nest tree, and where its original stands.
 *
 * @param otherwise for a nest whose checks take a loop of their own, what there is to do if it does not gain enough for them
 */
public record LiftedNest(Nest nest, NaturalLoop loop, NestSite site, Optional<Supplier<NestFinder.Found>> otherwise) {}
