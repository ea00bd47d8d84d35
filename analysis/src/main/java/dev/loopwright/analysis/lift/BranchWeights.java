package dev.loopwright.analysis.lift;

import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Metadata;
import dev.loopwright.ir.nest.Odds;
import java.util.List;

/** Reads what a profile or {@code __builtin_expect} says of a two-way branch. */
final class BranchWeights {
    private BranchWeights() {}

    static Odds of(Metadata metadata, Instruction branch) {
        List<String> operands =
                branch.attachments().get("prof").map(metadata::operands).orElse(List.of());
        double[] weights = operands.stream()
                .filter(operand -> operand.matches("i\\d+ -?\\d{1,18}"))
                .mapToDouble(operand -> Long.parseLong(operand.substring(operand.indexOf(' ') + 1)) & 0xffffffffL)
                .toArray();
        if (!operands.contains("!\"branch_weights\"") || weights.length != 2 || weights[0] + weights[1] == 0) {
            return Odds.UNKNOWN;
        }
        double share = weights[0] / (weights[0] + weights[1]);
        return new Odds(share, share);
    }
}
