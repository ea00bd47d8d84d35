package dev.loopwright.analysis.lift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.ir.nest.Assumption;
import org.junit.jupiter.api.Test;

/** Sizes in memory, values that LLVM forwarded from it, and calls that fill or copy it. */
class MemoryTest {
    private static final String SIZE_IN_MEMORY = """
            define void @f(ptr %a, ptr %size) {
            entry:
              br label %test
            test:
              %i = phi i32 [ 0, %entry ], [ %next, %body ]
              %n = load i32, ptr %size
              %more = icmp slt i32 %i, %n
              br i1 %more, label %body, label %done
            body:
              %at = getelementptr inbounds i32, ptr %a, i32 %i
              store i32 7, ptr %at
              %next = add nsw i32 %i, 1
              br label %test
            done:
              ret void
            }
            """;

    /** {@code a[i] = 3 * a[i - 1]}, with the element kept in a register. */
    private static final String FORWARDED = """
            define void @f(ptr noalias %a, ptr noalias %b) {
            entry:
              br label %rows
            rows:
              %r = phi i64 [ 0, %entry ], [ %r.next, %after ]
              %first = load i32, ptr %a
              br label %loop
            loop:
              %i = phi i64 [ 1, %rows ], [ %next, %loop ]
              %previous = phi i32 [ %first, %rows ], [ %v, %loop ]
              %v = mul i32 %previous, 3
              %at = getelementptr inbounds i32, ptr %a, i64 %i
              store i32 %v, ptr %at
              %next = add nsw i64 %i, 1
              %more = icmp slt i64 %next, 100
              br i1 %more, label %loop, label %after
            after:
              %r.next = add nsw i64 %r, 1
              %again = icmp slt i64 %r.next, 10
              br i1 %again, label %rows, label %done
            done:
              ret void
            }
            """;

    private static final String TRANSFERS = """
            declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
            declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
            """;

    @Test
    void aSizeIsLoadedOnceIfNoStoreHitsIt() {
        Lifted lifted = Lifted.from(SIZE_IN_MEMORY);

        assertThat(lifted.code()).isEqualTo("for (i = 0; i < n; i++) { a[i] = 7; }");
        assertThat(lifted.nest().setting().prologue()).hasSize(1);
        assertThat(lifted.assumed(Assumption.Kind.BOUND_KEPT))
                .singleElement()
                .asString()
                .contains("size");
    }

    @Test
    void aSizeThatNoStoreCanHitNeedsNoTest() {
        Lifted lifted = Lifted.from(SIZE_IN_MEMORY.replace("(ptr %a", "(ptr noalias %a"));

        assertThat(lifted.nest().setting().prologue()).hasSize(1);
        assertThat(lifted.nest().assumptions()).isEmpty();
    }

    @Test
    void aSizeThatTheLoopOverwritesIsNoBound() {
        Lifted lifted = Lifted.from(SIZE_IN_MEMORY.replace("store i32 7, ptr %at", "store i32 7, ptr %size"));

        assertThat(lifted.refusals()).containsExactly("UncountedLoop");
    }

    @Test
    void aForwardedElementIsLoadedAgain() {
        assertThat(Lifted.from(FORWARDED).code())
                .contains("for (i = 1; i < 100; i++) { first = a[i - 1];")
                .doesNotContain("a[0]");
    }

    @Test
    void aScalarThatStartsFromOtherMemoryIsStillCarried() {
        Lifted lifted = Lifted.from(FORWARDED.replace("load i32, ptr %a", "load i32, ptr %b"));

        assertThat(lifted.code()).contains("= b[0];").doesNotContain("a[i - 1]");
    }

    @Test
    void aMemsetBecomesALoopOverElements() {
        Lifted lifted = Lifted.from(Lifted.loopAround("""
                %row = getelementptr inbounds [25 x i32], ptr %a, i64 %i
                call void @llvm.memset.p0.i64(ptr align 4 %row, i8 1, i64 100, i1 false)
                """) + TRANSFERS);

        assertThat(lifted.code())
                .contains("for (element = 0; element < 25; element++) { a[25*i + element] = 16843009; }");
    }

    @Test
    void aShortMemcpyBecomesStatements() {
        Lifted lifted = Lifted.from(Lifted.loopAround("""
                %pair = getelementptr inbounds [2 x i64], ptr %a, i64 %i
                call void @llvm.memcpy.p0.p0.i64(ptr align 8 %pair, ptr align 8 %b, i64 16, i1 false)
                """) + TRANSFERS);

        assertThat(lifted.code())
                .containsSubsequence("b[0]", "b[1]")
                .contains("a[2*i] =", "a[2*i + 1] =")
                .containsOnlyOnce("for");
    }

    @Test
    void aVolatileMemsetIsASideEffect() {
        String call = "call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 100, i1 true)";

        assertThat(Lifted.from(Lifted.loopAround(call) + TRANSFERS).refusals()).containsExactly("SideEffect");
    }
}
