package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Estimates the cache lines that a tree fetches, from the lines that each of its loops touches. */
final class Traffic {
    private static final double FIRST_LEVEL_MISS = 2;
    private static final double SECOND_LEVEL_MISS = 6;
    /** The share of a cache that data can fill before conflicts evict it. */
    private static final double USABLE = 0.5;

    /** A prefetcher needs about this many lines to catch up after a jump. */
    private static final double LINES_TO_RESTART = 8;

    private final Target.Caches caches;
    private final Nominal nominal;

    /** The accesses to one array that move together: the trips at each distance in bytes. */
    private record Stream(Symbol base, Polynomial motion, int size, SortedMap<Double, Double> trips) {
        Stream repeated(double stride, double times) {
            SortedMap<Double, Double> more = new TreeMap<>(trips);
            if (stride > 0) {
                more.merge(stride, times, (first, second) -> first + second - 1);
            }
            return new Stream(base, motion, size, more);
        }

        double lines(int line) {
            double extent = size;
            double pieces = 1;
            for (Map.Entry<Double, Double> step : trips.entrySet()) {
                if (step.getKey() <= Math.max(extent, line)) {
                    extent += step.getKey() * (step.getValue() - 1);
                } else {
                    pieces *= step.getValue();
                }
            }
            return pieces * Math.ceil(extent / line);
        }
    }

    private record Usage(Set<Stream> streams, double firstMisses, double secondMisses) {}

    Traffic(Target.Caches caches, Nominal nominal) {
        this.caches = caches;
        this.nominal = nominal;
    }

    double cycles(List<Node> nodes) {
        Usage usage = of(nodes);
        return usage.firstMisses * FIRST_LEVEL_MISS + usage.secondMisses * SECOND_LEVEL_MISS;
    }

    private Usage of(List<Node> nodes) {
        Set<Stream> streams = new LinkedHashSet<>();
        double first = 0;
        double second = 0;
        for (Node node : nodes) {
            Usage usage = of(node);
            // A statement that repeats an earlier one's line fetches nothing.
            if (streams.addAll(usage.streams) || !(node instanceof Node.Memory)) {
                first += usage.firstMisses;
                second += usage.secondMisses;
            }
        }
        double lines = lines(streams);
        return new Usage(
                streams,
                fits(lines, caches.first()) ? Math.min(lines, first) : first,
                fits(lines, caches.second()) ? Math.min(lines, second) : second);
    }

    private Usage of(Node node) {
        if (node instanceof Node.Memory memory) {
            Access access = memory.access();
            return new Usage(
                    Set.of(new Stream(access.base(), motion(access.offset()), access.size(), new TreeMap<>())), 1, 1);
        } else if (node instanceof Node.Loop loop) {
            return ofLoop(loop);
        } else if (node instanceof Node.VectorLoop vector) {
            return of(vector.effects());
        } else if (node instanceof Node.Version version) {
            return of(version.fast());
        }
        return of(node.bodies().stream().flatMap(List::stream).toList());
    }

    private Usage ofLoop(Node.Loop loop) {
        double trips = nominal.enter(Facts.Range.of(loop));
        Usage body = of(loop.body());
        Set<Scalar> changing = Trees.assigned(loop.body());
        Set<Stream> streams = new LinkedHashSet<>();
        for (Stream stream : body.streams) {
            Polynomial address = stream.motion.plus(Polynomial.of(stream.base));
            boolean jumps = !Trees.hasLoop(loop.body())
                    && address.mentionsAny(symbol ->
                            symbol instanceof Symbol.Variable variable && changing.contains(variable.scalar()));
            streams.add(stream.repeated(jumps ? caches.line() : nominal.stride(stream.motion, loop.counter()), trips));
        }
        double each = lines(body.streams);
        double all = lines(streams);
        double restarts = fits(all, caches.second())
                ? 0
                : trips
                        * body.streams.stream()
                                .mapToDouble(stream -> lostAtJump(stream, loop))
                                .sum();
        return new Usage(
                streams,
                fits(each, caches.first()) ? all : trips * body.firstMisses,
                restarts + (fits(each, caches.second()) ? all : trips * body.secondMisses));
    }

    /** The lines that come late because the next iteration does not go on where this one's run of lines ended. */
    private double lostAtJump(Stream stream, Node.Loop loop) {
        double lines = stream.lines(caches.line());
        boolean jumps = nominal.stride(stream.motion, loop.counter()) > (lines + 1) * caches.line();
        return jumps && lines > 1 ? Math.min(lines, LINES_TO_RESTART) : 0;
    }

    private static Polynomial motion(Polynomial offset) {
        return offset.minus(offset.substitute(
                symbol -> symbol instanceof Symbol.Parameter ? Polynomial.of(symbol) : Polynomial.ZERO));
    }

    private double lines(Set<Stream> streams) {
        return streams.stream()
                .mapToDouble(stream -> stream.lines(caches.line()))
                .sum();
    }

    private boolean fits(double lines, int cache) {
        return lines * caches.line() <= cache * USABLE;
    }
}
