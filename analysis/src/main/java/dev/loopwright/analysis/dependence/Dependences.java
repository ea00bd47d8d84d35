package dev.loopwright.analysis.dependence;

import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import java.util.List;

/**
 * The dependences through memory within one execution of a loop. Scalars are left to {@code Liveness}.
 *
 * @param all what remains if everything in {@code assumed} holds
 */
@PublicApi
public record Dependences(List<Dependence> all, List<Assumed> assumed) {
    /**
     * The answer for two accesses, in textual order, rests on run-time tests. If their bases differ, these say that
     * the whole arrays are apart; a pass may test something finer instead.
     */
    public record Assumed(Node.Memory first, Node.Memory second, List<Assumption> assumptions) {}

    /** What a pass that relies on {@link #all} must add to the nest. */
    public List<Assumption> assumptions() {
        return Assumption.merge(
                assumed.stream()
                        .map(Assumed::assumptions)
                        .distinct()
                        .flatMap(List::stream)
                        .toList(),
                List.of());
    }

    /** Those that the analysed loop itself carries. */
    public List<Dependence> carried() {
        return all.stream().filter(Dependence::isOutermost).toList();
    }
}
