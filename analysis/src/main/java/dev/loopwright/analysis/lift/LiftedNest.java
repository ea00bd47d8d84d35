package dev.loopwright.analysis.lift;

import dev.loopwright.ir.lower.NestSite;
import dev.loopwright.ir.nest.Nest;

/** A nest tree, and where its original stands. */
public record LiftedNest(Nest nest, NestSite site) {}
