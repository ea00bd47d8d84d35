package dev.loopwright.analysis.lift;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** A counter that passes between the negative and the positive numbers has one value as signed and another as unsigned. */
class ViewsTest {
    private static final String LOOP = """
define void @f(ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %k = phi i32 [ START, %entry ], [ %stepped, %loop ]
  %least = call i32 @llvm.umin.i32(i32 %k, i32 126)
  %wide = zext i32 %least to i64
  %at = getelementptr inbounds i8, ptr %a, i64 %wide
  store i8 0, ptr %at
  %stepped = add nsw i32 %k, 1
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 8
  br i1 %more, label %loop, label %done
done:
  ret void
}
declare i32 @llvm.umin.i32(i32, i32)
""";

    @Test
    void aCounterFromMinusOneIsNoUnsignedPolynomial() {
        assertThat(Lifted.from(LOOP.replace("START", "-1")).code()).contains("umin(");
    }

    @Test
    void oneFromZeroIs() {
        assertThat(Lifted.from(LOOP.replace("START", "0")).code()).doesNotContain("umin(");
    }
}
