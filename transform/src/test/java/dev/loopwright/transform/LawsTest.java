package dev.loopwright.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.transform.bulk.Bulk;
import dev.loopwright.transform.stages.Join;
import dev.loopwright.transform.stages.TimeTiles;
import dev.loopwright.transform.waves.Skew;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Whatever a transformation grants computes the same, by the validator. Each is seen both to grant and to refuse. */
class LawsTest {
    private static final int TRIES = 40;
    private static final Target CORE = Written.core();

    private interface Steps {
        Verdict<Schedule> on(Schedule schedule, Written nest, RandomTrees random);
    }

    @Test
    void permute() {
        holds(RandomTrees::band, (loop, nest, random) -> Permute.apply(loop, List.of(1, 0)));
    }

    @Test
    void split() {
        holds(
                RandomTrees::band,
                (loop, nest, random) ->
                        Split.apply(loop, nest.counter("j"), 1 + random.below(3), new Symbol.Counter("strip")));
    }

    @Test
    void splitOfASum() {
        holds(RandomTrees::product, (loop, nest, random) -> paused(loop, nest, new Symbol.Counter("depth")));
    }

    @Test
    void pack() {
        holds(RandomTrees::product, (loop, nest, random) -> {
            Symbol.Counter panel = new Symbol.Counter("panel");
            Node.Load operand =
                    Trees.all(nest.source().loop("k").body(), Node.Load.class).get(1);
            Pack.Layout layout =
                    new Pack.Layout(nest.counter("k"), nest.counter("j"), 8, random.below(2), 1, 1 + random.below(2));
            return Split.apply(loop, nest.counter("j"), 2, panel)
                    .then(panels -> Pack.apply(panels, operand, panel, layout));
        });
    }

    @Test
    void jam() {
        holds(RandomTrees::product, (loop, nest, random) -> Jam.apply(loop, 2 + random.below(2)));
    }

    @Test
    void lanes() {
        holds(
                RandomTrees::band,
                (loop, nest, random) -> Advice.lanes(loop, nest.counter("j"), 1)
                        .then(proved -> proved.at(
                                nest.counter("j"),
                                lanes -> Verdict.of(lanes.rewritten(
                                        "vectorize",
                                        List.of(new Node.VectorLoop(lanes.loop(), List.of(), OptionalInt.empty())),
                                        List.of())))));
    }

    @Test
    void distribute() {
        holds(
                random -> random.rows()
                        + "{ float s = %s; %s s = s + %s; %s = s; %s }"
                                .formatted(
                                        random.cell("a", "i", "0"),
                                        random.lanes(),
                                        random.cell(random.pick("a", "c"), "j", "i"),
                                        random.cell("a", "i", "0"),
                                        random.statement("i", "1")),
                (loop, nest, random) -> Distribute.ways(loop, random.below(4) > 0)
                        .map(ways -> ways.get(random.below(ways.size())).apply(2)));
    }

    @Test
    void fuse() {
        holds(
                random -> random.rows()
                        + "{ for (j = 0; j < m; j++) %s for (k = 0; k < m; k++) %s }"
                                .formatted(random.statements("i", "j"), random.statements("i", "k")),
                (loop, nest, random) -> loop.inBody(Fuse::apply));
    }

    @Test
    void merge() {
        holds(
                random -> "for (i = 0; i < n; i++) for (j = 0; j < m; j++) a[%s] = b[%s] * 2.0;"
                        .formatted(
                                random.pick("i*m + j", "i*p + j", "j*n + i"),
                                random.pick("i*m + j + 1", "i*p + j", "j", "0")),
                (loop, nest, random) -> Merge.apply(loop, 2));
    }

    @Test
    void promote() {
        holds(
                random -> random.rows()
                        + "{ %s %s { %s { a[i] = a[i] + %s; } } }"
                                .formatted(
                                        random.pick("", "a[i] = 0.0;"),
                                        random.lanes(),
                                        random.pick(
                                                "for (k = 0; k < 2; k++)",
                                                "for (k = 0; k < p; k++)",
                                                "if (c[j] > 0.0)"),
                                        random.pick("c[j]", "c[j]", "a[j]")),
                (loop, nest, random) -> loop.inBody(Promote::apply));
    }

    @Test
    void cut() {
        holds(
                random -> random.rows()
                        + "if (i < m) %s else %s".formatted(random.statements("i", "0"), random.statements("i", "1")),
                (loop, nest, random) -> {
                    Polynomial bound = List.of(
                                    Polynomial.of(2),
                                    loop.loop().upper().plus(-2),
                                    Polynomial.of(loop.loop().counter()))
                            .get(random.below(3));
                    return random.below(2) == 0 ? Cut.apply(loop, bound) : Cut.around(loop, bound);
                });
    }

    @Test
    void unrollAndVersion() {
        holds(
                RandomTrees::band,
                (loop, nest, random) -> Jam.unroll(loop, 2 + random.below(2))
                        .then(unrolled -> Version.onlyIf(
                                unrolled,
                                List.of(Version.atLeast(
                                        random.below(4) == 0
                                                ? Polynomial.ONE
                                                : loop.loop().trips(),
                                        2)))));
    }

    @Test
    void sampling() {
        holds(
                random -> "for (i = 0; i < n; i++) " + random.lanes()
                        + "if (%s > 0.0) { %s }"
                                .formatted(random.cell(random.pick("a", "c"), "i", "j"), random.statement("i", "j")),
                (loop, nest, random) -> Sampling.of(loop)
                        .map(sampling -> Verdict.of(sampling.withQuorum(2).guard(loop)))
                        .orElse(Verdict.refuse(Contest.TOO_LITTLE)));
    }

    @Test
    void unsplit() {
        holds(
                random -> "for (t = 0; t < floordiv(m + 2, 3); t++) %s for (j = 3*t; j < min(3*t + %s, m); j++) %s"
                        .formatted(random.rows(), random.pick("3", "3", "3", "4", "2"), random.statements("i", "j")),
                (loop, nest, random) -> orRefused(Unsplit.apply(loop)));
    }

    @Test
    void parkAndIsolate() {
        holds(
                random -> random.rows()
                        + "{ float s = 0.0; for (k = 0; k < p; k++) s = s + %s; float t = opaque.errno @logf(s); %s %s = t; }"
                                .formatted(
                                        random.cell(random.pick("a", "c", "c"), "i", "k"),
                                        random.pick("", random.statement("i", "0")),
                                        random.cell("a", "i", "0")),
                (loop, nest, random) -> orRefused(Park.apply(loop, nest.counter("k"))
                        .flatMap(parked -> Distribute.isolate(parked, nest.counter("k")))));
    }

    @Test
    void callsKeepTheirOrderUnlessTheySetOneValue() {
        holds(
                random -> random.rows()
                        + random.lanes()
                        + "{ float t = opaque%s @f(c[64*i + j]); a[64*i + j] = t; }"
                                .formatted(random.pick("", ".errno", ".same_errno")),
                (loop, nest, random) -> Permute.apply(loop, List.of(1, 0)));
    }

    @Test
    void interior() {
        holds(
                random -> random.rows()
                        + "for (j = 0; j < 3; j++) { if (%s) { a[i] = a[i] + c[%s]; } }"
                                .formatted(
                                        random.pick("i + j >= 1", "i + j < n", "j < m", "i != 0"),
                                        random.pick("i", "max(i + j - 2, 0)", "max(0, min(i + j - 1, n - 1))")),
                (loop, nest, random) -> orRefused(Interior.cut(loop)));
    }

    @Test
    void unswitch() {
        holds(
                random -> random.rows()
                        + "if (%s < m) %s else %s"
                                .formatted(
                                        random.pick("i", "p"),
                                        random.statements("i", "0"),
                                        random.statements("i", "1")),
                (loop, nest, random) -> orRefused(
                        Unswitch.apply(loop, (Node.If) loop.loop().body().get(0))));
    }

    private static Verdict<Schedule> orRefused(Optional<Schedule> done) {
        return done.map(Verdict::of).orElse(Verdict.refuse(Contest.TOO_LITTLE));
    }

    private static Verdict<Schedule> paused(Schedule rows, Written nest, Symbol.Counter depth) {
        Symbol.Counter i = nest.counter("i");
        return Split.apply(rows, nest.counter("j"), 2, new Symbol.Counter("panel"))
                .then(panels -> panels.at(i, each -> Split.apply(each, i, 2, new Symbol.Counter("chunk"))))
                .then(chunks -> chunks.at(i, each -> Split.apply(each, nest.counter("k"), 2, depth)));
    }

    @Test
    void bulk() {
        holds(
                random -> random.pick(
                        "for (i = 0; i < n; i++) for (j = 0; j < %s; j++) { float s = %s; for (k = %s; k < %s; k++) s = s + a[64*i + k%s] * %s; a[64*i + j] = s / a[65*j]; }"
                                .formatted(
                                        random.pick("i", "i + 1", "n"),
                                        random.pick("a[64*i + j]", "0.0", "a[64*i + j + 1]", "a[64*j + i]"),
                                        random.pick("0", "0", "j", "i"),
                                        random.pick("j", "i", "j + 1", "n"),
                                        random.pick("", "", " + 1", " + 2"),
                                        random.pick("a[64*j + k]", "a[64*k + j]", "a[64*k + j + 64]", "b[64*k + j]")),
                        "for (k = 0; k < n; k++) for (i = k + %s; i < n; i++) { float r = a[64*i + k] / a[65*k]; a[64*i + k] = r; for (j = %s; j < n; j++) a[64*i + j] = a[64*i + j] + r * %s; %s }"
                                .formatted(
                                        random.pick("1", "1", "0"),
                                        random.pick("k + 1", "k + 1", "k", "i"),
                                        random.pick("a[64*k + j]", "a[64*j + k]", "b[64*k + j]"),
                                        random.pick(
                                                "",
                                                "c[i] = c[i] + r * c[k];",
                                                "a[64*i + k] = 0.0;",
                                                "c[k] = a[65*i];"))),
                (loop, nest, random) -> {
                    List<Schedule> ways = Bulk.ways(loop).stream()
                            .flatMap(way -> way.apply(new Bulk.Shape(2, 1, 2 + random.below(2), 1), 4096, 2).stream())
                            .toList();
                    return orRefused(
                            ways.isEmpty() ? Optional.empty() : Optional.of(ways.get(random.below(ways.size()))));
                });
    }

    @Test
    void sweep() {
        holds(
                random ->
                        "for (i = 0; i < n; i++) { %s for (j = %s; j < i + %s; j++) for (k = 0; k < m; k++) a[64*k + i] = a[64*k + i] + %s; %s }"
                                .formatted(
                                        random.pick("", "", "c[i] = a[i];", "a[i + 1] = c[i];"),
                                        random.pick("0", "2"),
                                        random.pick("0", "0", "1"),
                                        random.pick(
                                                "a[64*k + j]",
                                                "a[64*k + j]",
                                                "a[64*k + j + 1]",
                                                "a[64*k + i + 64]",
                                                "c[j]",
                                                "c[j + 1]"),
                                        random.pick("", "a[i] = a[i] * 2.0;", "c[i] = a[i];")),
                (loop, nest, random) -> orRefused(Sweep.apply(loop, 2, 1, 24)));
    }

    @Test
    void privatize() {
        holds(
                random ->
                        "for (i = 0; i < n; i++) { %s for (j = 0; j < m; j++) { %s b[j] = a[64*i + j]; } for (k = 0; k < m; k++) a[64*i + k] = b[%s]; }"
                                .formatted(
                                        random.pick("", "", "", "c[i] = b[0];"),
                                        random.pick("", "", "", "if (c[j] > 0.0)"),
                                        random.pick("k", "m - 1 - k", "k + 1")),
                (loop, nest, random) ->
                        orRefused(Privatize.apply(loop, new Privatize.Layout(96, 2, random.below(2) == 0))));
    }

    @Test
    void skew() {
        holds(
                random ->
                        "known m < 50; for (i = 0; i < n; i++) for (j = 0; j < m; j++) { a[64*i + j + 130] = a[64*i + j + %s] * a[64*i + %s]; %s }"
                                .formatted(
                                        random.pick("129", "128", "131"),
                                        random.pick(
                                                "j + 66", "j + 67", "j + 65", "j + 2", "j + 194", "66", "m - j + 66"),
                                        random.pick("", random.statement("i", "j"))),
                (loop, nest, random) -> Skew.of(loop)
                        .then(skew -> skew.apply(new Skew.Shape(2 + random.below(2), 1 + random.below(2), 1, 4096))));
    }

    @Test
    void timeTiles() {
        holds(
                random ->
                        "for (t = 0; t < p; t++) { for (i = 2; i < n; i++) b[i] = a[%s] * a[%s]; %s for (j = 2; j < n; j++) a[j] = b[%s]; }"
                                .formatted(
                                        random.pick("i", "i - 1", "i - 2"),
                                        random.pick("i + 1", "i + 2", "n - i"),
                                        random.pick("", "b[2] = c[t];", "a[n] = b[n - 1];"),
                                        random.pick("j", "j + 1", "j - 1", "2")),
                (loop, nest, random) -> TimeTiles.of(loop, 1)
                        .map(tiles ->
                                tiles.apply(new TimeTiles.Shape(2 + random.below(2), List.of(1 + random.below(3))))));
    }

    @Test
    void join() {
        List<Boolean> granted = LongStream.range(0, Long.getLong("loopwright.tries", TRIES))
                .mapToObj(RandomTrees::new)
                .map(random -> Written.of(
                                "known m < 50; %sfor (j = 0; j < m; j++) %s for (k = 0; k < n; k++) for (l = %s; l < m; l++) %s"
                                        .formatted(
                                                random.rows(),
                                                random.statements("i", "j"),
                                                random.pick("0", "1"),
                                                random.pick(
                                                        random.statements("k", "l"),
                                                        random.statements("k", "l"),
                                                        "a[64*k + l] = a[64*n - 64*k + l];")),
                                CORE)
                        .onAll(all -> Join.apply(all, 2).map(Join.Joined::schedule))
                        .granted()
                        .isPresent())
                .toList();
        assertThat(granted).contains(true, false);
    }

    private static void holds(Function<RandomTrees, String> text, Steps steps) {
        List<Boolean> granted = LongStream.range(0, Long.getLong("loopwright.tries", TRIES))
                .mapToObj(RandomTrees::new)
                .map(random -> {
                    Written nest = Written.of(text.apply(random), CORE);
                    return nest.onLoop(loop -> steps.on(loop, nest, random))
                            .granted()
                            .isPresent();
                })
                .toList();
        assertThat(granted).contains(true, false);
    }
}
