package dev.loopwright.analysis.canon;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CanonicalizerTest {
    private static final String UNOPTIMIZED = """
            define void @f(ptr %a, i32 %n) {
            entry:
              %i = alloca i32
              store i32 0, ptr %i
              br label %test
            test:
              %tested = load i32, ptr %i
              %more = icmp slt i32 %tested, %n
              br i1 %more, label %body, label %done
            body:
              %index = load i32, ptr %i
              %at = getelementptr float, ptr %a, i32 %index
              call void @keep(ptr %at)
              br label %step
            step:
              %old = load i32, ptr %i
              %next = add nsw i32 %old, 1
              store i32 %next, ptr %i
              br label %test
            done:
              ret void
            }
            define internal void @keep(ptr %p) {
              %v = load float, ptr %p
              %same = fmul float %v, 1.0
              store float %same, ptr %p
              ret void
            }
            """;

    private final Rewritten canonical = Rewritten.by(Canonicalizer::run, UNOPTIMIZED);

    @Test
    void whatClangWritesBecomesATestAndOneBlock() {
        assertThat(canonical.text()).doesNotContain("alloca", "call");
        assertThat(canonical.loop().blocks()).hasSize(2);
        assertThat(canonical.lines("phi")).hasSize(1);
    }

    @Test
    void theLoopIsNotRotated() {
        assertThat(canonical.loop().exiting()).containsExactly(canonical.loop().header());
    }

    @Test
    void floatingPointOperationsStay() {
        assertThat(canonical.lines("fmul float")).hasSize(1);
    }
}
