package dev.loopwright.analysis.order;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.loopwright.analysis.TestNests;
import dev.loopwright.analysis.WrittenNest;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.ir.nest.Node;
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
import org.junit.jupiter.api.Test;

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
                TestNests.loop(
                        counters.get(depth),
                        bound(outer, 0, random),
                        bound(outer, 4, random).min(bound(outer, 6, random)),
                        body)
            };
        }
        Node.Loop nest = (Node.Loop) body[0];
        List<Integer> order = new ArrayList<>(List.of(0, 1, 2));
        Collections.shuffle(order, random);

        Node.Loop reordered =
                Band.from(nest, TestNests.top(nest)).in(order, Facts.NONE).orElseThrow();

        assertThat(points(reordered, Map.of())).containsExactlyInAnyOrderElementsOf(points(nest, Map.of()));
    }

    @Test
    void theTargetsPricesDecideTheOrder() {
        Target target = mock(Target.class);
        when(target.caches()).thenReturn(new Target.Caches(64, 32 << 10, 512 << 10));
        when(target.scalarCycles(any())).thenReturn(1.0);
        String text = "nest (i32 *a) for (x = 0; x < 1000; x++) for (y = 0; y < 1000; y++) a[1000*y + x] = 0;";
        assertThat(bestOrder(WrittenNest.of(text, target)).order()).containsExactly(1, 0);

        // Where an instruction costs far more than a miss, the order no longer matters enough.
        when(target.scalarCycles(any())).thenReturn(1000.0);
        assertThat(bestOrder(WrittenNest.of(text, target)).isChange()).isFalse();
    }

    private static BestOrder bestOrder(WrittenNest written) {
        return written.analyses().bestOrder(written.loop("x"), written.top(), false);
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
