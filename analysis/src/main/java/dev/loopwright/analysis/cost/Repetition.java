package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** A counted loop. If its iterations differ, as those of a triangle or the last of a tiling do, a few stand for all. */
final class Repetition implements Part {
    private static final double MOST_TRIPS = 1 << 24;
    private static final int DEEPEST_SAMPLING = 4;
    private static final double SKIPPED = 0.5;

    /**
     * One of the machine loops that the iterations go through in turn, the widest first.
     *
     * @param takesRest whether its last iteration may have idle lanes, so that nothing is left for the next
     * @param latency the wait from each iteration to the next
     */
    record Tier(int width, boolean takesRest, Part body, ToDoubleFunction<Run> latency) {}

    private final int counter;
    private final Formula lower;
    private final Formula trips;
    private final List<Tier> tiers;
    private final double entry;
    private final double window;
    private final boolean varies;
    private final List<Formula> addresses = new ArrayList<>();
    private final BitSet scattered = new BitSet();
    private final List<Polynomial> streams = new ArrayList<>();
    private final Set<Symbol> steering;

    /** @param changing the scalars that make an address jump about */
    Repetition(
            Facts.Range range, Set<Scalar> changing, List<Tier> tiers, double entry, Target target, Unknowns unknowns) {
        // Each tier lists the streams of all, so that any of them can stand for the loop's traffic.
        List<Tier> aligned = tiers.size() == 1
                ? tiers
                : tiers.stream()
                        .map(tier -> new Tier(
                                tier.width,
                                tier.takesRest,
                                new Sum(
                                        tiers.stream()
                                                .map(other -> new Sum.Term(
                                                        other.body, other.equals(tier) ? run -> 1 : run -> 0))
                                                .toList(),
                                        Set.of()),
                                tier.latency))
                        .toList();
        Part body = aligned.get(0).body;
        Polynomial count = range.upper().minus(range.lower());
        this.counter = unknowns.slotOf(range.counter());
        this.lower = unknowns.formula(range.lower());
        this.trips = unknowns.formula(count);
        this.tiers = aligned;
        this.entry = entry;
        this.window = target.reorderWindow();
        this.steering = tiers.stream()
                .flatMap(tier -> tier.body.steering().stream())
                .collect(Collectors.toCollection(HashSet::new));
        this.varies = steering.remove(range.counter());
        steering.addAll(count.symbols());
        steering.addAll(varies ? range.lower().symbols() : Set.of());
        Predicate<Symbol> jumps =
                symbol -> symbol instanceof Symbol.Variable variable && changing.contains(variable.scalar());
        for (Polynomial address : body.streams()) {
            scattered.set(streams.size(), address.mentionsAny(jumps));
            addresses.add(unknowns.formula(address.mentions(range.counter()) ? address : Polynomial.ZERO));
            streams.add(address.substitute(symbol -> jumps.test(symbol)
                    ? Polynomial.ZERO
                    : symbol.equals(range.counter()) ? range.lower() : Polynomial.of(symbol)));
        }
    }

    @Override
    public Usage in(Run run) {
        double all = Math.min(trips.at(run.values), MOST_TRIPS);
        double first = lower.at(run.values);
        double lanesAround = run.lanes;
        double done = 0;
        double work = entry;
        Usage traffic = null;
        for (Tier tier : tiers) {
            double count =
                    tier.takesRest ? Math.ceil((all - done) / tier.width) : Math.floor((all - done) / tier.width);
            if (count > 0) {
                run.lanes = tier.width == 1 ? lanesAround : Math.min(tier.width, all);
                Usage each = average(tier, first + done, count, run);
                work += count * Math.max(each.work(), waiting(tier, count, each, run));
                traffic = traffic == null ? repeated(each, tier.width, Math.max(1, all / tier.width), run) : traffic;
                done += count * tier.width;
            }
        }
        run.lanes = lanesAround;
        return traffic == null
                ? Usage.idle(SKIPPED, streams.size())
                : new Usage(work, traffic.firstMisses(), traffic.secondMisses(), traffic.reaches());
    }

    /** A core that looks ahead runs the recurrences of several short loops side by side. */
    private double waiting(Tier tier, double count, Usage each, Run run) {
        return tier.latency.applyAsDouble(run) / (1 + window / Math.max(1, count * each.work()));
    }

    /** Leaves the counter in the middle of its range. */
    private Usage average(Tier tier, double first, double count, Run run) {
        if (!varies || count < 2 || run.sampling >= DEEPEST_SAMPLING) {
            run.values[counter] = first + Math.floor((count - 1) / 2) * tier.width;
            return tier.body.in(run);
        }
        double[] iterations = count == 2
                ? new double[] {1, 0}
                : count == 3
                        ? new double[] {2, 0, 1}
                        : new double[] {count - 1, 0, Math.floor(count / 4 + 0.25), Math.floor(count * 3 / 4 - 0.25)};
        double work = 0;
        double firstMisses = 0;
        double secondMisses = 0;
        List<Reach> reaches = List.of();
        run.sampling++;
        for (int sample = 0; sample < iterations.length; sample++) {
            double share = (sample < 2 || count == 3 ? 1 : (count - 2) / 2) / count;
            run.values[counter] = first + iterations[sample] * tier.width;
            Usage usage = tier.body.in(run);
            work += share * usage.work();
            firstMisses += share * usage.firstMisses();
            secondMisses += share * usage.secondMisses();
            reaches = reaches.isEmpty() ? usage.reaches() : wider(reaches, usage.reaches(), run.caches.line());
        }
        run.sampling--;
        return new Usage(work, firstMisses, secondMisses, reaches);
    }

    private static List<Reach> wider(List<Reach> these, List<Reach> those, int line) {
        List<Reach> wider = new ArrayList<>(these.size());
        for (int stream = 0; stream < these.size(); stream++) {
            wider.add(
                    these.get(stream).lines(line) >= those.get(stream).lines(line)
                            ? these.get(stream)
                            : those.get(stream));
        }
        return wider;
    }

    private Usage repeated(Usage each, int width, double passes, Run run) {
        List<Reach> reaches = new ArrayList<>(streams.size());
        double here = run.values[counter];
        for (int stream = 0; stream < streams.size(); stream++) {
            double address = addresses.get(stream).at(run.values);
            run.values[counter] = here + width;
            double stride = scattered.get(stream)
                    ? run.caches.line()
                    : Math.abs(addresses.get(stream).at(run.values) - address);
            run.values[counter] = here;
            reaches.add(each.reaches().get(stream).repeated(stride, passes, run.caches.line()));
        }
        return Usage.of(0, passes * each.firstMisses(), passes * each.secondMisses(), reaches, each, run.caches);
    }

    @Override
    public List<Polynomial> streams() {
        return streams;
    }

    @Override
    public Set<Symbol> steering() {
        return steering;
    }
}
