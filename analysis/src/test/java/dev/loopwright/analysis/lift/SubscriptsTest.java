package dev.loopwright.analysis.lift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.ir.nest.Assumption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Addresses become polynomials, behind tests for the arithmetic that might wrap. */
class SubscriptsTest {
    private static final String NARROW = """
            define void @f(ptr %a, i32 %n, i32 %k) {
            entry:
              br label %test
            test:
              %i = phi i32 [ 0, %entry ], [ %next, %body ]
              %more = icmp slt i32 %i, %n
              br i1 %more, label %body, label %done
            body:
              %index = add nsw i32 %i, %k
              %wide = sext i32 %index to i64
              %at = getelementptr inbounds i32, ptr %a, i64 %wide
              store i32 7, ptr %at
              %next = add nsw i32 %i, 1
              br label %test
            done:
              ret void
            }
            """;

    static Stream<String> spellings() {
        return Stream.of("""
                %twice = mul nsw i64 %i, 2
                %index = add nsw i64 %twice, 1
                %at = getelementptr inbounds i32, ptr %a, i64 %index
                """, """
                %twice = shl nsw i64 %i, 1
                %index = or disjoint i64 %twice, 1
                %at = getelementptr inbounds i32, ptr %a, i64 %index
                """, """
                %bytes = shl nsw i64 %i, 3
                %pair = getelementptr inbounds i8, ptr %a, i64 %bytes
                %at = getelementptr inbounds i8, ptr %pair, i64 4
                """, """
                %at = getelementptr inbounds [2 x i32], ptr %a, i64 %i, i64 1
                """, """
                %at = getelementptr inbounds { i32, i32 }, ptr %a, i64 %i, i32 1
                """);
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void eachSpellingIsTheSameSubscript(String address) {
        Lifted lifted = Lifted.from(Lifted.loopAround(address + "store i32 7, ptr %at"));

        assertThat(lifted.code()).isEqualTo("for (i = 0; i < n; i++) { a[2*i + 1] = 7; }");
    }

    @Test
    void aPointerThatWalksIsASubscriptToo() {
        String ir = Lifted.loopAround("store i32 7, ptr %p\n%onward = getelementptr inbounds i32, ptr %p, i64 2")
                .replace("%more =", "%p = phi ptr [ %a, %entry ], [ %onward, %step ]\n%more =");

        assertThat(Lifted.from(ir).code()).isEqualTo("for (i = 0; i < n; i++) { a[2*i] = 7; }");
    }

    @Test
    void aWrapFlagIsProof() {
        Lifted lifted = Lifted.from(NARROW);

        assertThat(lifted.code()).isEqualTo("for (i = 0; i < n; i++) { a[i + k] = 7; }");
        assertThat(lifted.nest().assumptions()).isEmpty();
    }

    @Test
    void withoutTheFlagTheLastIndexIsTested() {
        Lifted lifted = Lifted.from(NARROW.replace("%index = add nsw", "%index = add"));

        assertThat(lifted.code()).isEqualTo(Lifted.from(NARROW).code());
        assertThat(lifted.assumed(Assumption.Kind.NO_WRAP)).containsExactly("2147483648 >= n + k");
    }
}
