package dev.loopwright.analysis.dependence;

import static java.util.stream.Collectors.joining;

import dev.loopwright.analysis.verdict.Mentions;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;

/**
 * The source runs first, and the sink may later touch the same bytes; at least one of them is a store.
 *
 * @param sourcePosition the number of accesses that are written before the source in the analysed loop
 * @param loops the counted loops around both, from the analysed loop inwards, down to the first uncounted one
 * @param directions one for each of those loops. Either all are {@code EQUAL}, or the first other one is {@code LESS}.
 * @param leastDistance how many iterations of the carrying loop lie between the two at least, up to 1024; 0 if no loop carries
 * @param relation the executions themselves, of which the directions and the distance are a summary
 */
@PublicApi
public record Dependence(
        Node.Memory source,
        Node.Memory sink,
        int sourcePosition,
        int sinkPosition,
        List<Node.Loop> loops,
        List<Directions> directions,
        int leastDistance,
        Cause cause,
        Relation relation) {
    public enum Cause {
        /** The subscripts of one array meet. */
        SUBSCRIPTS,
        /** A subscript or a pointer is computed in the loop, so it may meet any other. */
        INDIRECT,
        /** Two pointers may overlap, and their ranges cannot be tested before the nest. */
        UNTESTABLE_OVERLAP
    }

    /** The position of the carrying loop, or the number of loops if source and sink are in one iteration. */
    public int level() {
        int carrier = directions.indexOf(Directions.LESS);
        return carrier < 0 ? directions.size() : carrier;
    }

    /** The position of a loop among those around both accesses; their number if it is not one of them. */
    public int levelOf(Symbol.Counter counter) {
        return (int) loops.stream()
                .takeWhile(loop -> !loop.counter().equals(counter))
                .count();
    }

    public boolean isCarriedBy(Symbol.Counter counter) {
        return level() < loops.size() && level() == levelOf(counter);
    }

    /** Whether the sink may be in an earlier iteration of the loop than the source. */
    public boolean mayRunBackIn(Symbol.Counter counter) {
        return levelOf(counter) < loops.size()
                && directions.get(levelOf(counter)).greater();
    }

    /** Whether the analysed loop itself carries this dependence. */
    public boolean isOutermost() {
        return level() == 0;
    }

    /** Fills {@code {Source}}, {@code {Sink}} and {@code {Direction}}, and appends what the user could change. */
    public Message explain(Message message) {
        Message named = Mentions.with(Mentions.with(message, "Source", source), "Sink", sink)
                .with("Direction", directions.stream().map(Directions::toString).collect(joining(",", "(", ")")));
        if (cause == Cause.SUBSCRIPTS) {
            return named;
        }
        Message doubtful = named.text(
                cause == Cause.INDIRECT
                        ? "; an address is computed inside the loop, so they might meet in any iteration"
                        : "; no test before the loop can show that their arrays are apart");
        return !source.access().base().equals(sink.access().base())
                ? doubtful.remedy("if the two arrays never overlap, declare their pointers restrict")
                : doubtful;
    }
}
