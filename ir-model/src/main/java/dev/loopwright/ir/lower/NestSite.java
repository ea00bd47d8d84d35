package dev.loopwright.ir.lower;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Instruction;
import java.util.List;

/**
 * Where a nest stands in its function.
 *
 * @param exits the nest's results are the values for their phis, and then whether it left for each exit after the first
 * @param latches the branches that carry the loop ids of the original loops
 */
public record NestSite(Block preheader, Block header, List<Block> exits, List<Instruction> latches) {
    List<Instruction> exitPhis() {
        return exits.stream().flatMap(exit -> exit.phis().stream()).toList();
    }
}
