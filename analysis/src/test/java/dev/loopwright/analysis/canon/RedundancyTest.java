package dev.loopwright.analysis.canon;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedundancyTest {
    private static final String TWO_LOADS = """
            define i32 @f(ptr %p, ptr %q) {
              %first = load i32, ptr %p
              ; between
              %second = load i32, ptr %p
              ret i32 %second
            }
            declare void @g()
            !0 = !{i32 0, i32 9}
            """;

    @Test
    void aLoadIsReused() {
        assertThat(Rewritten.by(Redundancy::remove, TWO_LOADS).text()).contains("ret i32 %first");
    }

    @ParameterizedTest
    @ValueSource(strings = {"store i32 0, ptr %q", "call void @g()"})
    void aLoadIsNotReusedAcrossAWrite(String write) {
        Rewritten result = Rewritten.by(Redundancy::remove, TWO_LOADS.replace("; between", write));

        assertThat(result.text()).contains("ret i32 %second");
    }

    @Test
    void aLoadThatMayBePoisonDoesNotReplaceAPlainOne() {
        String ranged = TWO_LOADS.replace("%first = load i32, ptr %p", "%first = load i32, ptr %p, !range !0");

        assertThat(Rewritten.by(Redundancy::remove, ranged).text()).contains("ret i32 %second");
    }

    @Test
    void aComputationIsReusedOnlyWhereItDominates() {
        Rewritten result = Rewritten.by(Redundancy::remove, """
                define i32 @f(i32 %x, i1 %c) {
                entry:
                  %sum = add i32 %x, 1
                  br i1 %c, label %one, label %two
                one:
                  %again = add i32 %x, 1
                  %left = mul i32 %again, 3
                  ret i32 %left
                two:
                  %right = mul i32 %sum, 3
                  ret i32 %right
                }
                """);

        assertThat(result.lines("add")).containsExactly("%sum = add i32 %x, 1");
        assertThat(result.lines("mul")).containsExactly("%left = mul i32 %sum, 3", "%right = mul i32 %sum, 3");
    }
}
