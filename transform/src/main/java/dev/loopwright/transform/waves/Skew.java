package dev.loopwright.transform.waves;

import dev.loopwright.analysis.dependence.Dependence;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.dependence.Relation;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.flow.Pruning;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.transform.Interior;
import dev.loopwright.transform.Schedule;
import dev.loopwright.transform.Version;
import dev.loopwright.transform.pieces.Extremes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Runs a band of rows side by side, each some columns behind the one above it, so that all that it needs is done.
 *
 * <pre>
 *   for (i) for (j)                   for (band) for (stretch) for (lanes i in band)
 *     t[i][j] = f(t[i-1][j],    =&gt;      for (j + i in stretch)  // unrolled
 *                 t[i][j-1]);             t[i][j] = f(above, left);
 * </pre>
 */
public final class Skew {
    private static final int LONGEST_LAG = 6;

    private final Schedule schedule;
    private final Table table;
    private final Passing passing;
    private final Replay replay;
    private final Margins margins;
    private final int lag;

    /**
     * @param rows of a band
     * @param steps the columns of a stretch
     * @param vectors as for {@link Advice#lanes}
     */
    public record Shape(int rows, int steps, int vectors, int scratchBytes) {}

    private Skew(Schedule schedule, Table table, Passing passing, Replay replay, Margins margins, int lag) {
        this.schedule = schedule;
        this.table = table;
        this.passing = passing;
        this.replay = replay;
        this.margins = margins;
        this.lag = lag;
    }

    /** The loop over the columns, if the rows hold just one, of the same length in each. */
    public static Optional<Node.Loop> columnsOf(Node.Loop rows) {
        return Table.of(rows).map(Table::columns);
    }

    /** For a loop that {@link #columnsOf has columns}. */
    public static Verdict<Skew> of(Schedule schedule) {
        Set<Scalar> liveAfter = schedule.place().liveAfter();
        Table written = Table.of(schedule.loop()).orElseThrow();
        Set<Scalar> needed = Trees.read(Trees.concat(written.prologue(), written.epilogue()));
        needed.addAll(liveAfter);
        needed.addAll(Liveness.carriedBy(written.columns()));
        Table plain = written.map((part, nodes) -> part == Table.Part.CELL ? Extremes.in(nodes, needed) : nodes);
        Passing passing = Passing.of(plain, liveAfter);
        Table table = passing.relaxed(plain);
        return schedule.analyses()
                .orderings(table.loop(), schedule.place())
                .then(found -> lagOf(table, found)
                        .then(lag -> Replay.of(table, passing.ordered(), found).then(replay -> {
                            Schedule proved = schedule.assuming(found.assumptions());
                            return new Skew(
                                            proved,
                                            table,
                                            passing,
                                            replay,
                                            Margins.of(table, proved.place().facts()),
                                            lag)
                                    .inScalars();
                        })));
    }

    /** With it, each row needs only what the rows above have done at earlier steps. */
    private static Verdict<Integer> lagOf(Table table, Dependences found) {
        int lag = 1;
        for (Dependence dependence : found.carried()) {
            Relation relation = dependence.relation();
            Polynomial ahead = relation.atSource(table.columnOf(dependence.sourcePosition()))
                    .minus(relation.atSink(table.columnOf(dependence.sinkPosition())));
            while (relation.allows(List.of(Condition.atLeast(
                    ahead, relation.distance(table.rows().counter()).times(lag))))) {
                if (++lag > LONGEST_LAG) {
                    return Verdict.refuse(dependence.explain(Message.named("Dependence")
                            .text("{Sink} may depend on {Source} far ahead in an earlier row")));
                }
            }
        }
        return Verdict.of(lag);
    }

    /** Proves that the cells can be kept in scalars. */
    private Verdict<Skew> inScalars() {
        Place place = schedule.place();
        if (!passing.stateOf(replay.rest(), place.liveAfter()).stream().allMatch(Slots::canKeep)) {
            return Verdict.refuse(Message.named("CarriedValue")
                    .text("each row carries a pointer, or a value of a type that has no lanes"));
        }
        Table inner = margins.inside(replay.rest(), place.facts());
        List<Family> families = Family.in(inner);
        Margins safe = families.stream()
                .flatMap(family -> family.safeWithin().stream())
                .reduce(Margins.NONE, Margins::max);
        return schedule.analyses()
                .orderings(inner.loop(), place)
                .then(found -> found.all().stream()
                        .filter(dependence -> families.stream().noneMatch(family -> family.explains(dependence)))
                        .findFirst()
                        .map(
                                dependence -> Verdict.<Skew>refuse(
                                        dependence.explain(
                                                Message.named("Dependence")
                                                        .text(
                                                                "{Sink} may depend on {Source} at a distance that varies, or only under a condition"))))
                        .orElseGet(() -> Verdict.of(new Skew(
                                schedule.assuming(found.assumptions()),
                                table,
                                passing,
                                replay,
                                margins.plus(safe),
                                lag))));
    }

    /** How many columns each row is behind the one above it. */
    public int lag() {
        return lag;
    }

    /** Tests keep away the tables that are too small for a band, or too wide for the scratch memory. */
    public Verdict<Schedule> apply(Shape shape) {
        Node.Loop rows = table.loop();
        Node.Loop columns = table.columns();
        Polynomial start = rows.lower().plus(margins.top());
        Polynomial count = rows.trips().plus(-margins.top() - margins.bottom()).floorDiv(shape.rows());
        Node.Loop bands = Node.Loop.of("band", Polynomial.ZERO, count, rows, unused -> List.of())
                .with(LoopHints.Role.TILED);
        Symbol.Counter lane = new Symbol.Counter("lane");
        Slots slots = new Slots(shape.rows(), rows.origin().placeOnly());
        Polynomial first = start.plus(Polynomial.of(bands.counter()).times(shape.rows()));
        Replay.Halves halves = replay.split(slots, Polynomial.of(rows.counter()).minus(first));
        Wave wave = new Wave(halves.wave(), margins, lag, shape, first, lane);
        List<Node> band = new ArrayList<>(wave.nodes(
                margins.inside(halves.wave(), schedule.place().facts()),
                passing.stateOf(halves.wave(), schedule.place().liveAfter()),
                passing.accumulators(),
                slots));
        if (!halves.row().isEmpty()) {
            band.add(wave.forEachRow(halves.row()).with(LoopHints.Role.TILED));
        }
        int widest = slots.widest(shape.scratchBytes());
        if (widest < wave.ramps() + shape.steps()) {
            return Verdict.refuse(
                    Message.named("NotProfitable").text("a band of rows needs more scratch memory than it may take"));
        }
        List<Assumption> tests = new ArrayList<>(List.of(
                Version.atLeast(rows.trips(), margins.top() + margins.bottom() + (long) shape.rows()),
                Version.atLeast(columns.trips(), wave.ramps() + (long) shape.steps())));
        if (widest < Integer.MAX_VALUE) {
            tests.add(Version.atLeast(columns.trips().negated(), -widest));
        }
        List<Node> nodes = new ArrayList<>(List.of(Interior.small(rows.withBounds(rows.lower(), start))));
        nodes.addAll(slots.around(List.of(bands.withBody(band)), widest));
        nodes.add(Interior.small(rows.withBounds(start.plus(count.times(shape.rows())), rows.upper())));
        String step = "skew %s by %d against %s, in bands of %d"
                .formatted(columns.counter().name(), lag, rows.counter().name(), shape.rows());
        return Version.onlyIf(schedule, tests)
                .map(sized ->
                        sized.rewritten(step, Pruning.of(nodes, sized.place().facts()), List.of()));
    }
}
