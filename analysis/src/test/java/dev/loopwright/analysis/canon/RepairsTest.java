package dev.loopwright.analysis.canon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.ir.text.IrModule;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class RepairsTest {
    private static final String SUM = """
define i32 @f(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %frozen, %loop ]
  %at = getelementptr i32, ptr %a, i64 %i
  %term = load i32, ptr %at
  %more = sub nsw i32 %term, %sum
  %frozen = freeze i32 %more
  %next = add i64 %i, 1
  %again = icmp slt i64 %next, %n
  br i1 %again, label %loop, label %done, !llvm.loop !0
done:
  ret i32 %frozen
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
""";

    @Test
    void aFreezeMovesFromTheSumToItsTerms() {
        Rewritten result = Rewritten.by(function -> Repairs.apply(function, false), SUM);
        assertThat(result.lines("freeze")).singleElement().asString().endsWith("freeze i32 %term");
        assertThat(result.lines("sub"))
                .singleElement()
                .asString()
                .doesNotContain("nsw")
                .endsWith(", %sum");
    }

    @Test
    void aSumThatMayStartAsPoisonStaysFrozen() {
        assertThat(Rewritten.by(
                                function -> Repairs.apply(function, false),
                                SUM.replace("i32 [ 0, %entry ]", "i32 [ poison, %entry ]"))
                        .text())
                .contains("freeze i32 %more");
    }

    @Test
    void unrollingIsAllowedAgainOnlyIfAFlagBannedIt() {
        assertThat(Rewritten.by(function -> Repairs.apply(function, false), SUM).text())
                .contains("!llvm.loop !0");
        assertThat(Rewritten.by(function -> Repairs.apply(function, true), SUM).text())
                .doesNotContain("!llvm.loop !0");
    }

    @Test
    void oneLoopWithoutTheBanMakesItAPragma() {
        String other =
                "define void @g() {\nentry:\n br label %loop\nloop:\n br label %loop, !llvm.loop !2\n}\n!2 = distinct !{!2}\n";
        assertThat(IrModule.read("f.ll", SUM.getBytes(StandardCharsets.UTF_8)).bansUnrollingEverywhere())
                .isTrue();
        assertThat(IrModule.read("f.ll", (SUM + other).getBytes(StandardCharsets.UTF_8))
                        .bansUnrollingEverywhere())
                .isFalse();
    }
}
