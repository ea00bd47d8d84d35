package dev.loopwright.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.TargetProvider;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.pass.NestPass;
import dev.loopwright.pass.PassApi;
import dev.loopwright.pass.PassProvider;
import dev.loopwright.pass.Remark;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class EngineTest {
    private static final byte[] LOOP = """
            target triple = "x86_64-linux-gnu"
            define void @clear(ptr %a, i32 %n) {
            entry:
              br label %loop
            loop:
              %i = phi i64 [ 0, %entry ], [ %next, %loop ]
              %at = getelementptr i32, ptr %a, i64 %i
              store i32 0, ptr %at
              %next = add nsw i64 %i, 1
              %more = icmp slt i64 %next, 100
              br i1 %more, label %loop, label %done
            done:
              ret void
            }
            """.getBytes(StandardCharsets.UTF_8);

    @Test
    void passesRunInTheGivenOrder() {
        List<String> ran = new ArrayList<>();
        PassProvider first = pass("first", (nest, context) -> {
            ran.add("first");
            return nest;
        });
        PassProvider second = pass("second", (nest, context) -> {
            ran.add("second");
            return nest;
        });

        Engine.Result result =
                run(new PassCatalog(List.of(first, second)).parse("second,first,second"), Controls.of(false, true));

        assertThat(ran).containsExactly("second", "first", "second");
        assertThat(result.ir()).isEqualTo(LOOP);
    }

    @Test
    void aPassThatThrowsLeavesTheFunctionAsItWas() {
        NestPass throwing = (nest, context) -> {
            throw new IllegalStateException("boom");
        };

        assertContained(throwing, Controls.of(false, false));
        assertThatThrownBy(() -> run(List.of(Stage.of(pass("broken", throwing))), Controls.of(false, true)))
                .isInstanceOf(OptimizerFault.class);
    }

    @Test
    void aPassThatNeverReturnsIsAbandoned() {
        assertContained(
                (nest, context) -> {
                    while (!Thread.interrupted()) {
                        LockSupport.park();
                    }
                    return nest;
                },
                Controls.of(false, false).within(Duration.ofSeconds(2)));
    }

    @Test
    void invalidCodeIsNotWritten() {
        assertContained(
                (nest, context) -> {
                    Node.Loop loop = (Node.Loop) nest.body().get(0);
                    // The body, without the loop that defines its counter.
                    return nest.withBody(loop.body());
                },
                Controls.of(false, false));
    }

    @Test
    void verifyEachBlamesThePassThatChangesWhatANestComputes() {
        NestPass shortening = (nest, context) -> {
            Node.Loop loop = (Node.Loop) nest.body().get(0);
            return nest.withBody(
                    List.of(loop.withBounds(loop.lower(), loop.upper().plus(-1))));
        };
        assertThatThrownBy(() -> runVerified(shortening))
                .isInstanceOf(OptimizerFault.class)
                .hasMessageContainingAll("suspect failed on @clear", "a[99] should hold 0");
        assertThatThrownBy(() -> runVerified((nest, context) ->
                        nest.withBody(nest.body().get(0).bodies().get(0))))
                .hasMessageContaining("is used outside its scope");
    }

    @Test
    void verifyEachSaysWhenItCannotDecide() {
        Assumption never = new Assumption(Assumption.Kind.SIZE, Condition.less(Polynomial.ONE, Polynomial.ZERO));
        Engine.Result result =
                runVerified((nest, context) -> nest.withBody(List.of()).assuming(List.of(never)));
        assertThat(FunctionReport.remarksOf(result.functions()))
                .extracting(Remark::name)
                .contains("NotValidated");
    }

    private static Engine.Result runVerified(NestPass suspect) {
        return run(
                List.of(Stage.of(pass("suspect", suspect))),
                Controls.of(false, true).verifyingEach());
    }

    @Test
    void aCoroutineThatIsNotSplitYetIsLeftAlone() {
        byte[] coroutine = new String(LOOP, StandardCharsets.UTF_8)
                .replace("%n) {", "%n) presplitcoroutine {")
                .getBytes(StandardCharsets.UTF_8);
        List<Stage> order = List.of(Stage.of(pass("erase", (nest, context) -> nest.withBody(List.of()))));

        Engine.Result result = run(coroutine, order, Controls.of(false, true));

        assertThat(result.ir()).isEqualTo(coroutine);
        assertThat(FunctionReport.remarksOf(result.functions()))
                .extracting(Remark::name)
                .containsExactly("UnfamiliarFunction");
    }

    @Test
    void twoPassesOfOneNameAreRefused() {
        List<PassProvider> passes =
                List.of(pass("twin", (nest, context) -> nest), pass("twin", (nest, context) -> nest));

        assertThatThrownBy(() -> new PassCatalog(passes))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageContaining("twin");
    }

    @Test
    void aPassForAnotherApiIsRefused() {
        PassProvider future = pass("future", (nest, context) -> nest);
        when(future.apiVersion()).thenReturn(PassApi.VERSION + 1);

        assertThatThrownBy(() -> new PassCatalog(List.of(future)))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageContaining("future");
    }

    private static void assertContained(NestPass faulty, Controls controls) {
        Engine.Result result = run(List.of(Stage.of(pass("broken", faulty))), controls);

        assertThat(result.ir()).isEqualTo(LOOP);
        assertThat(FunctionReport.remarksOf(result.functions()))
                .extracting(Remark::kind)
                .containsExactly(Remark.Kind.FAILED);
    }

    private static PassProvider pass(String name, NestPass pass) {
        PassProvider provider = mock(PassProvider.class);
        when(provider.name()).thenReturn(name);
        when(provider.version()).thenReturn("1");
        when(provider.apiVersion()).thenReturn(PassApi.VERSION);
        when(provider.create(any())).thenReturn(pass);
        return provider;
    }

    private static Engine.Result run(List<Stage> order, Controls controls) {
        return run(LOOP, order, controls);
    }

    private static Engine.Result run(byte[] ir, List<Stage> order, Controls controls) {
        TargetProvider targets = mock(TargetProvider.class);
        Target target = mock(Target.class);
        when(targets.targetFor(any())).thenReturn(Optional.of(target));
        return new Engine(List.of(targets)).optimize("clear.ll", ir, function -> order, TargetOverride.NONE, controls);
    }
}
