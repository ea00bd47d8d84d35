package dev.loopwright.analysis.cost;

import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** Parts that each run for a share of the time: all of it in a sequence, and some of it in the arms of a branch. */
final class Sum implements Part {
    record Term(Part part, ToDoubleFunction<Run> share) {}

    private final List<Term> terms;
    private final List<Polynomial> streams;
    private final Set<Symbol> steering;

    /** For each term, where its streams are among all. */
    private final int[][] positions;

    Sum(List<Term> terms, Set<Symbol> deciding) {
        Map<Polynomial, Integer> all = new LinkedHashMap<>();
        this.terms = terms;
        this.positions = terms.stream()
                .map(term -> term.part.streams().stream()
                        .mapToInt(stream -> all.computeIfAbsent(Part.streamOf(stream), unused -> all.size()))
                        .toArray())
                .toArray(int[][]::new);
        this.streams = List.copyOf(all.keySet());
        this.steering = new HashSet<>(deciding);
        terms.forEach(term -> steering.addAll(term.part.steering()));
    }

    static Part of(List<Part> parts) {
        return parts.size() == 1
                ? parts.get(0)
                : new Sum(parts.stream().map(part -> new Term(part, run -> 1)).toList(), Set.of());
    }

    static Part either(ToDoubleFunction<Run> share, Set<Symbol> deciding, Part first, Part second) {
        return new Sum(
                List.of(new Term(first, share), new Term(second, run -> 1 - share.applyAsDouble(run))), deciding);
    }

    @Override
    public Usage in(Run run) {
        List<Reach> reaches = new ArrayList<>(Collections.nCopies(streams.size(), Reach.NOTHING));
        double work = 0;
        double first = 0;
        double second = 0;
        for (int term = 0; term < terms.size(); term++) {
            double share = terms.get(term).share.applyAsDouble(run);
            if (share > 0) {
                Usage usage = terms.get(term).part.in(run);
                work += share * usage.work();
                first += share * usage.firstMisses();
                second += share * usage.secondMisses();
                for (int stream = 0; stream < positions[term].length; stream++) {
                    Reach reach = usage.reaches().get(stream);
                    if (reach.lines(run.caches.line())
                            > reaches.get(positions[term][stream]).lines(run.caches.line())) {
                        reaches.set(positions[term][stream], reach);
                    }
                }
            }
        }
        return Usage.of(work, first, second, reaches, new Usage(work, first, second, reaches), run.caches);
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
