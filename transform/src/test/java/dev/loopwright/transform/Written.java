package dev.loopwright.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;
import static org.mockito.Mockito.withSettings;

import dev.loopwright.analysis.WrittenNest;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.nest.text.NestText;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.validator.TreeVerifier;
import dev.loopwright.validator.Validation;
import dev.loopwright.validator.Validator;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A nest from its text, on a mocked core with vectors of 256 bits. */
record Written(WrittenNest source, Target target) {
    static final String HEADER = "nest (i32 n, i32 m, i32 p, float *a, float *restrict b, float *restrict c) ";

    /** A stub is asked often, so it keeps no record of its calls. */
    static Target core() {
        VectorUnit unit = mock(VectorUnit.class, withSettings().stubOnly());
        when(unit.registerBits()).thenReturn(256);
        when(unit.largestGroup()).thenReturn(4);
        when(unit.supports(any())).thenReturn(true);
        when(unit.masks(any())).thenReturn(true);
        when(unit.fusesAsScalars(any())).thenReturn(true);
        when(unit.cycles(any(), anyInt(), anyInt()))
                .thenAnswer(call -> call.<Integer>getArgument(2)
                        * (Set.of(Work.STRIDED_ACCESS, Work.INDEXED_ACCESS).contains(call.<Work>getArgument(0))
                                ? 4
                                : 1 / 8.0));
        Target target = mock(Target.class, withSettings().stubOnly());
        when(target.caches()).thenReturn(new Target.Caches(64, 32 << 10, 512 << 10));
        when(target.scalarCycles(any())).thenReturn(1.0);
        when(target.floatingLatency()).thenReturn(4);
        when(target.vectors()).thenReturn(Optional.of(unit));
        return target;
    }

    static Written of(String body) {
        return of(body, core());
    }

    static Written of(String body, Target target) {
        return new Written(WrittenNest.of(HEADER + body, target), target);
    }

    Schedule schedule() {
        return Schedule.of(source.nest(), source.analyses()).forPass("test");
    }

    Symbol.Counter counter(String name) {
        return source.loop(name).counter();
    }

    /** The steps, on the first outermost loop. What they yield is valid, and computes the same. */
    Verdict<Schedule> onLoop(Function<Schedule, Verdict<Schedule>> steps) {
        Node first = Trees.all(source.nest().body(), Node.Loop.class).get(0);
        return onAll(all -> all.atOutermost(node -> Trees.same(node, first), steps));
    }

    Verdict<Schedule> onAll(Function<Schedule, Verdict<Schedule>> steps) {
        Verdict<Schedule> verdict = steps.apply(schedule());
        verdict.granted().ifPresent(done -> {
            TreeVerifier.verify(done.nest());
            if (Validator.compare(source.nest(), done.nest(), source.analyses().aliasing()::mayOverlap)
                    instanceof Validation.Different different) {
                throw new AssertionError(
                        "the validator found a difference " + different + "\n" + NestText.print(source.nest()) + done);
            }
        });
        return verdict;
    }

    /** The statements on one line. */
    static String text(Verdict<Schedule> verdict) {
        assertThat(verdict.refusal()).isEmpty();
        return NestText.print(verdict.granted().orElseThrow().nest())
                .lines()
                .skip(1)
                .map(String::strip)
                .collect(Collectors.joining(" "));
    }

    static String refusal(Verdict<?> verdict) {
        return verdict.refusal().orElseThrow().message().name();
    }
}
