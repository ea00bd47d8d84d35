package dev.loopwright.analysis.canon;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DeadCodeTest {
    @Test
    void onlyEffectsAndWhatTheyNeedRemain() {
        Rewritten result = Rewritten.by(DeadCode::remove, """
                define void @f(ptr %p, i32 %x, i1 %more) {
                entry:
                  %unread = load i32, ptr %p
                  %device = load volatile i32, ptr %p
                  %ignored = call i32 @g()
                  %stored = add i32 %x, 1
                  br label %loop
                loop:
                  %cycle = phi i32 [ %unread, %entry ], [ %next, %loop ]
                  %next = add i32 %cycle, 1
                  store i32 %stored, ptr %p
                  br i1 %more, label %loop, label %done
                done:
                  ret void
                }
                declare i32 @g()
                """);

        assertThat(result.text())
                .contains("%stored = add", "store i32", "load volatile", "call i32 @g")
                .doesNotContain("%unread", "%cycle", "%next");
    }
}
