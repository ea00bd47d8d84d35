package dev.loopwright.analysis.lift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.ir.nest.Assumption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways to write one loop all give one tree. */
class LoopFormsTest {
    private static final String FILL = "for (i = 0; i < n; i++) { a[i] = 7; }";

    private static final String ROTATED = """
            define void @f(ptr %a, i64 %n) {
            entry:
              %any = icmp sgt i64 %n, 0
              br i1 %any, label %loop, label %done
            loop:
              %i = phi i64 [ 0, %entry ], [ %next, %loop ]
              %at = getelementptr inbounds i32, ptr %a, i64 %i
              store i32 7, ptr %at
              %next = add nuw nsw i64 %i, 1
              %more = icmp slt i64 %next, %n
              br i1 %more, label %loop, label %done
            done:
              ret void
            }
            """;

    @Test
    void aLoopThatTestsFirst() {
        Lifted lifted = Lifted.from(Lifted.loopAround("""
                %at = getelementptr inbounds i32, ptr %a, i64 %i
                store i32 7, ptr %at
                """));

        assertThat(lifted.code()).isEqualTo(FILL);
        assertThat(lifted.assumed(Assumption.Kind.ENTERED)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"slt", "ult", "ne"})
    void aRotatedLoopBehindItsGuard(String comparison) {
        Lifted lifted = Lifted.from(ROTATED.replace("icmp slt", "icmp " + comparison));

        assertThat(lifted.code()).isEqualTo(FILL);
        assertThat(lifted.assumed(Assumption.Kind.ENTERED)).isEmpty();
    }

    @Test
    void aRotatedLoopWithNoGuardAssumesThatItsFirstIterationWasDue() {
        Lifted lifted = Lifted.from(ROTATED.replace("br i1 %any, label %loop, label %done", "br label %loop"));

        assertThat(lifted.code()).isEqualTo(FILL);
        assertThat(lifted.assumed(Assumption.Kind.ENTERED)).containsExactly("n >= 1");
    }

    @Test
    void aTriangleCountsAsItsSourceDoesAndLosesItsGuard() {
        Lifted lifted = Lifted.from(Lifted.loopAround("""
                  %first = add nsw i64 %i, 1
                  %any = icmp slt i64 %first, %n
                  br i1 %any, label %inner, label %after
                inner:
                  %j = phi i64 [ %first, %body ], [ %j.next, %inner ]
                  %at = getelementptr inbounds i32, ptr %a, i64 %j
                  store i32 7, ptr %at
                  %j.next = add nsw i64 %j, 1
                  %again = icmp slt i64 %j.next, %n
                  br i1 %again, label %inner, label %after
                after:
                """));

        assertThat(lifted.code()).isEqualTo("for (i = 0; i < n; i++) { for (j = i + 1; j < n; j++) { a[j] = 7; } }");
    }

    @Test
    void aSumIsOneScalarAndAResultOfTheNest() {
        Lifted lifted = Lifted.from("""
                define i32 @f(ptr %a) {
                entry:
                  br label %loop
                loop:
                  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
                  %sum = phi i32 [ 0, %entry ], [ %added, %loop ]
                  %at = getelementptr inbounds i32, ptr %a, i64 %i
                  %v = load i32, ptr %at
                  %added = add i32 %sum, %v
                  %next = add nsw i64 %i, 1
                  %more = icmp slt i64 %next, 100
                  br i1 %more, label %loop, label %done
                done:
                  ret i32 %added
                }
                """);

        assertThat(lifted.code()).isEqualTo("sum = 0; for (i = 0; i < 100; i++) { sum = sum + a[i]; }");
        assertThat(lifted.nest().setting().results()).hasSize(1);
    }
}
