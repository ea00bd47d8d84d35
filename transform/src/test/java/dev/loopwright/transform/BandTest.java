package dev.loopwright.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.Attachments;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class BandTest {
    @Property(tries = 200, seed = "1")
    void everyOrderVisitsTheSamePoints(@ForAll long seed) {
        Random random = new Random(seed);
        List<Symbol.Counter> counters =
                Stream.of("i", "j", "k").map(Symbol.Counter::new).toList();
        Node[] body = {};
        for (int depth = counters.size() - 1; depth >= 0; depth--) {
            List<Symbol.Counter> outer = counters.subList(0, depth);
            body = new Node[] {
                new Node.Loop(
                        counters.get(depth),
                        bound(outer, 0, random),
                        bound(outer, 4, random).min(bound(outer, 6, random)),
                        List.of(body),
                        LoopHints.NONE,
                        new Origin(new SourceLocation("none.c", 1, 1), Attachments.NONE))
            };
        }
        Node.Loop nest = (Node.Loop) body[0];
        List<Integer> order = new ArrayList<>(List.of(0, 1, 2));
        Collections.shuffle(order, random);

        Node.Loop reordered = new Band(
                        Trees.all(List.of(nest), Node.Loop.class), List.of(List.of(), List.of()), List.of())
                .in(order, Facts.NONE)
                .orElseThrow();

        assertThat(points(reordered, Map.of())).containsExactlyInAnyOrderElementsOf(points(nest, Map.of()));
    }

    private static Polynomial bound(List<Symbol.Counter> outer, int around, Random random) {
        Polynomial constant = Polynomial.of(around + random.nextInt(3));
        return outer.isEmpty()
                ? constant
                : constant.plus(
                        Polynomial.of(outer.get(random.nextInt(outer.size()))).times(random.nextInt(-1, 3)));
    }

    private static List<Map<Symbol, Polynomial>> points(Node.Loop loop, Map<Symbol, Polynomial> outer) {
        Substitution known = new Substitution(outer, Map.of());
        return LongStream.range(
                        known.apply(loop.lower()).asLong().orElseThrow(),
                        known.apply(loop.upper()).asLong().orElseThrow())
                .boxed()
                .flatMap(value -> {
                    Map<Symbol, Polynomial> point = new HashMap<>(outer);
                    point.put(loop.counter(), Polynomial.of(value));
                    return loop.body().isEmpty()
                            ? Stream.of(point)
                            : points((Node.Loop) loop.body().get(0), point).stream();
                })
                .toList();
    }
}
