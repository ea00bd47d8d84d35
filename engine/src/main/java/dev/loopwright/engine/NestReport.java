package dev.loopwright.engine;

import dev.loopwright.ir.SourceLocation;
import dev.loopwright.pass.Remark;
import java.util.List;
import java.util.Optional;

/**
 * What became of one nest.
 *
 * @param isNest false for a remark on a function as a whole
 * @param changedBy the passes that changed it, in order
 * @param description present if {@link Controls#describe} asked for it, and the nest could be lifted
 */
public record NestReport(
        SourceLocation location,
        boolean isNest,
        List<String> changedBy,
        List<Remark> remarks,
        Optional<Description> description) {
    /**
     * @param lastLine where the nest ends in its source file
     * @param schedule the steps from the one to the other, one to a line
     * @param assumptions what the new code checks at run time
     * @param gain the modelled cost before, over that after
     */
    public record Description(
            int lastLine, String before, String after, String schedule, List<String> assumptions, double gain) {}

    static NestReport unlifted(Remark refusal) {
        return new NestReport(refusal.location(), true, List.of(), List.of(refusal), Optional.empty());
    }

    static NestReport onFunction(Remark remark) {
        return new NestReport(remark.location(), false, List.of(), List.of(remark), Optional.empty());
    }
}
