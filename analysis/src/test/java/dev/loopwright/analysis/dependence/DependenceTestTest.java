package dev.loopwright.analysis.dependence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;

import dev.loopwright.analysis.TestNests;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds the dependence test against running through all iterations. */
class DependenceTestTest {
    private static final Symbol.Counter OUTER = new Symbol.Counter("i");
    private static final Symbol.Counter INNER = new Symbol.Counter("j");

    private record Touch(int position, long outer, long inner, long first, long end) {}

    @Property(tries = 400, seed = "1")
    void findsEveryDependenceAndInventsNone(@ForAll long seed) {
        Random random = new Random(seed);
        List<Node.Memory> accesses = List.of(
                new Node.Load(new Scalar("x", Type.I8), access(random), TestNests.NOWHERE),
                new Node.Store(access(random), Operand.of(Type.I8, 0), TestNests.NOWHERE));
        Polynomial lower = Polynomial.of(OUTER).times(random.nextInt(2));
        Polynomial upper = Polynomial.of(OUTER).times(random.nextInt(2)).plus(1 + random.nextInt(5));
        Node.Loop nest = TestNests.loop(
                OUTER,
                Polynomial.ZERO,
                Polynomial.of(1 + random.nextInt(5)),
                TestNests.loop(INNER, lower, upper, accesses.toArray(Node[]::new)));
        List<Touch> touches = new ArrayList<>();
        for (long i = 0; i < at(nest.upper(), 0, 0); i++) {
            for (long j = at(lower, i, 0); j < at(upper, i, 0); j++) {
                for (int position = 0; position < accesses.size(); position++) {
                    long first = at(accesses.get(position).access().offset(), i, j);
                    touches.add(new Touch(
                            position,
                            i,
                            j,
                            first,
                            first + accesses.get(position).access().size()));
                }
            }
        }

        Dependences found = TestNests.analyses(mock(Target.class))
                .dependences(nest, TestNests.top(nest))
                .granted()
                .orElseThrow();

        Set<Dependence> confirmed = new HashSet<>();
        for (int later = 0; later < touches.size(); later++) {
            Touch sink = touches.get(later);
            for (Touch source : touches.subList(0, later)) {
                if (source.position + sink.position > 0 && source.first < sink.end && sink.first < source.end) {
                    List<Dependence> covering = found.all().stream()
                            .filter(dependence -> covers(dependence, source, sink))
                            .toList();
                    assertThat(covering).as("%s before %s", source, sink).isNotEmpty();
                    confirmed.addAll(covering);
                }
            }
        }
        assertThat(found.assumptions()).isEmpty();
        assertThat(confirmed).containsAll(found.all());
    }

    private static boolean covers(Dependence dependence, Touch source, Touch sink) {
        List<Long> distances = List.of(sink.outer - source.outer, sink.inner - source.inner);
        return dependence.sourcePosition() == source.position
                && dependence.sinkPosition() == sink.position
                && allows(dependence.directions().get(0), distances.get(0))
                && allows(dependence.directions().get(1), distances.get(1))
                && (dependence.level() == distances.size()
                        || distances.get(dependence.level()) >= dependence.leastDistance());
    }

    private static boolean allows(Directions directions, long distance) {
        return distance > 0 ? directions.less() : distance == 0 ? directions.equal() : directions.greater();
    }

    private static Access access(Random random) {
        int size = 1 << random.nextInt(3);
        Polynomial offset = Polynomial.of(OUTER)
                .times(random.nextInt(-12, 13))
                .plus(Polynomial.of(INNER).times(random.nextInt(-4, 5)))
                .plus(random.nextInt(8));
        return new Access(TestNests.ARRAY, offset, new Type.Int(8 * size), size, 1);
    }

    private static long at(Polynomial value, long outer, long inner) {
        return value.substitute(OUTER, Polynomial.of(outer))
                .substitute(INNER, Polynomial.of(inner))
                .asLong()
                .orElseThrow();
    }
}
