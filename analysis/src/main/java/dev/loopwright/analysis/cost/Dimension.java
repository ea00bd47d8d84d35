package dev.loopwright.analysis.cost;

import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;

/**
 * One size of a nest that can be small or large on its own.
 *
 * @param extent the most trips of a loop, such as {@code end - begin}
 * @param symbol the unknown that sets it, such as {@code end}
 */
public record Dimension(Symbol symbol, Polynomial extent) {}
