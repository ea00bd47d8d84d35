package dev.loopwright.analysis.canon;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InlinerTest {
    private static final String CALLS = """
            define void @f(ptr %p, i32 %x, i1 %more) {
            entry:
              %before = call i32 @triple(i32 %x)
              br label %loop
            loop:
              %inside = call i32 @triple(i32 %before)
              store i32 %inside, ptr %p
              br i1 %more, label %loop, label %done
            done:
              ret void
            }
            define internal i32 @triple(i32 %v) nounwind {
              %product = mul i32 %v, 3
              ret i32 %product
            }
            """;

    @Test
    void onlyTheCallInTheLoopIsInlined() {
        Rewritten result = Rewritten.by(Inliner::intoLoops, CALLS);

        assertThat(result.lines("call")).containsExactly("%before = call i32 @triple(i32 %x)");
        assertThat(result.text()).contains("mul i32 %before, 3");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "nounwind | noinline",
                "nounwind | \"target-features\"=\"+avx2\"",
                "internal | weak",
            })
    void aCalleeThatMustStayAFunctionIsNotInlined(String plain, String changed) {
        Rewritten result = Rewritten.by(Inliner::intoLoops, CALLS.replace(plain, changed));

        assertThat(result.lines("call")).hasSize(2);
    }
}
