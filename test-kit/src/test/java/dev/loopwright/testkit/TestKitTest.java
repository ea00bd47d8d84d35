package dev.loopwright.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.TargetProvider;
import dev.loopwright.engine.Controls;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.pass.PassApi;
import dev.loopwright.pass.PassProvider;
import dev.loopwright.testtools.NeedsLlvm;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The kit is the oracle of all other tests, so it must be seen to fail. */
@NeedsLlvm
class TestKitTest {
    private static final String KERNEL = """
            #include "corpus.h"
            KERNEL void add(int n, float *restrict a, const float *restrict b) {
              for (int i = 0; i < n; i++) a[i] += b[i];
            }
            void setup(int n) {}
            void run(int n) { add(n, new_f32(n), new_f32(n)); }
            """;
    private static final Controls UNVALIDATED = Controls.of(false, true);

    private static final Input INPUT = Program.of("add.c", KERNEL).compile(Machine.HOST, Form.O1);

    @Test
    void aPassThatKeepsTheResultsPasses() {
        TestKit kit = kitOf(loop -> List.of(loop.withBounds(loop.lower(), loop.lower()), loop));

        assertThat(kit.optimize(INPUT, "faulty", false).run().ran(Arm.FAST)).isTrue();
    }

    @Test
    void aLostIterationIsAWrongResult() {
        TestKit kit = kitOf(loop -> List.of(loop.withBounds(loop.lower().plus(1), loop.upper())));

        assertThatThrownBy(() -> kit.optimize(INPUT, "faulty", false))
                .hasMessageContaining("the validator found a difference");
        assertThatThrownBy(() -> kit.optimize(INPUT, "faulty", UNVALIDATED).run())
                .hasMessageContaining("wrong result");
    }

    @Test
    void anIterationPastTheEndHitsAnUnmappedPage() {
        TestKit kit =
                kitOf(loop -> List.of(loop.withBounds(loop.lower(), loop.upper().plus(1))));

        assertThatThrownBy(() -> kit.optimize(INPUT, "faulty", UNVALIDATED).run())
                .hasMessageContaining("exited with");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "REMARK: applied Anything",
                "IR: no such text",
                "IR-NOT: fadd",
                "NEST: vector for",
                "ARM: fallback 4",
                "IR: fadd in @absent"
            })
    void aCheckThatDoesNotHoldFailsItsCase(String directive) {
        FileCase failing = new FileCase(Program.of("add.c", "// FORMS: O1\n// " + directive + "\n" + KERNEL));
        DynamicTest test = failing.tests(kitOf(List::of)).findFirst().orElseThrow();

        assertThatThrownBy(test.getExecutable()::execute)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(directive);
    }

    private static TestKit kitOf(java.util.function.Function<Node.Loop, List<Node>> rewrite) {
        PassProvider pass = mock(PassProvider.class);
        when(pass.name()).thenReturn("faulty");
        when(pass.version()).thenReturn("1");
        when(pass.apiVersion()).thenReturn(PassApi.VERSION);
        when(pass.create(any()))
                .thenReturn((nest, context) -> nest.withBody(Trees.rewrite(
                        nest.body(), node -> node instanceof Node.Loop loop ? rewrite.apply(loop) : List.of(node))));
        Target target = mock(Target.class);
        when(target.caches()).thenReturn(new Target.Caches(64, 1 << 15, 1 << 20));
        TargetProvider targets = mock(TargetProvider.class);
        when(targets.targetFor(any())).thenReturn(Optional.of(target));
        return TestKit.of(pass, targets);
    }
}
