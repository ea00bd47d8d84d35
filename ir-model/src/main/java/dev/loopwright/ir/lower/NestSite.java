package dev.loopwright.ir.lower;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Instruction;
import java.util.List;

/**
 * Where a nest stands in its function.
 *
 * @param exitPhis the phis of the exit block, one for each of the nest's results
 * @param latches the branches that carry the loop ids of the original loops
 *
 */
public record NestSite(
        Block preheader, Block header, Block exit, List<Instruction> exitPhis, List<Instruction> latches) {}
