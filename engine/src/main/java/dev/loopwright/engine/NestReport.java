package dev.loopwright.engine;

import dev.loopwright.analysis.lift.NestFinder;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.pass.Remark;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What became of one nest.
 *
 * @param key names the nest within its function in a profile; empty for a remark on a function as a whole
 * @param cycles a rough estimate for one call of the function, good only for ranking nests
 * @param changedBy the passes that changed it, in order
 * @param remarks what is worth telling
 * @param unabridged all that the passes said
 * @param description present if {@link Controls#describe} asked for it, and the nest could be lifted
 */
public record NestReport(
        SourceLocation location,
        String key,
        double cycles,
        List<String> changedBy,
        List<Remark> remarks,
        List<Remark> unabridged,
        Optional<Description> description) {
    /**
     * @param lastLine where the nest ends in its source file
     * @param schedule the steps from the one to the other, one to a line
     * @param assumptions what the new code checks at run time
     * @param gain the modelled cost before, over that after
     */
    public record Description(
            int lastLine, String before, String after, String schedule, List<String> assumptions, double gain) {}

    static NestReport unlifted(String function, NestFinder.Refusal refusal, String key, double cycles) {
        Message reason = refusal.reason().message();
        Remark remark = Remark.of(Remark.Kind.MISSED, PassCatalog.LIFT, function, refusal.location(), reason);
        return new NestReport(
                refusal.location(),
                key,
                cycles,
                List.of(),
                List.of(reason.isMinor() ? remark.asNote() : remark),
                List.of(remark),
                Optional.empty());
    }

    public static NestReport onFunction(Remark remark) {
        return new NestReport(remark.location(), "", 0, List.of(), List.of(remark), List.of(remark), Optional.empty());
    }

    public boolean standsForANest() {
        return !key.isEmpty();
    }

    /** With those of the remarks that stand at this nest. Most neighbours cannot be joined, so that is told only on request. */
    NestReport answering(List<Remark> all, boolean shown) {
        List<Remark> own = all.stream()
                .filter(remark -> remark.location().equals(location))
                .toList();
        return new NestReport(
                location,
                key,
                cycles,
                changedBy,
                shown ? Stream.concat(remarks.stream(), own.stream()).toList() : remarks,
                Stream.concat(unabridged.stream(), own.stream()).toList(),
                description);
    }

    NestReport with(List<Remark> fewer) {
        return new NestReport(location, key, cycles, changedBy, fewer, unabridged, description);
    }
}
