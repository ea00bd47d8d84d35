package dev.loopwright.analysis.canon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.cfg.FlowGraph;
import org.junit.jupiter.api.Test;

class LoopShapesTest {
    /** The entry also skips the loop, two edges lead back, and the exit is shared. */
    private static final String UNSHAPED = """
            define i32 @f(i1 %enter, i1 %odd, i32 %n) {
            entry:
              br i1 %enter, label %loop, label %done
            loop:
              %i = phi i32 [ 0, %entry ], [ %next, %left ], [ %next, %right ]
              %next = add i32 %i, 1
              br i1 %odd, label %left, label %right
            left:
              br label %loop
            right:
              %more = icmp slt i32 %next, %n
              br i1 %more, label %loop, label %done, !llvm.loop !0
            done:
              %r = phi i32 [ 0, %entry ], [ %next, %right ]
              ret i32 %r
            }
            !0 = distinct !{!0}
            """;

    private final Rewritten shaped = Rewritten.by(LoopShapes::normalize, UNSHAPED);

    @Test
    void theLoopGetsAPreheader() {
        assertThat(shaped.loop().entries()).hasSize(1);
        assertThat(shaped.loop().entries().get(0).successors())
                .containsExactly(shaped.loop().header());
    }

    @Test
    void theLoopGetsOneLatchWhichCarriesItsId() {
        assertThat(shaped.loop().latches()).hasSize(1);
        assertThat(shaped.lines("!llvm.loop")).containsExactly("br label %loop, !llvm.loop !0");
    }

    @Test
    void aValueLeavesThroughAPhiInAnExitOfTheLoopsOwn() {
        Block exit = shaped.loop().exits().get(0);

        assertThat(FlowGraph.of(shaped.function()).predecessors(exit)).allMatch(shaped.loop()::contains);
        assertThat(exit.phis()).singleElement().matches(phi -> shaped.loop().defines(phi.operand(0)));
        assertThat(shaped.lines("%r = phi")).singleElement().asString().doesNotContain("%next,");
    }

    @Test
    void aSlotWithALifetimeMarkerInALoopLosesAllItsMarkers() {
        Rewritten result = Rewritten.by(LoopShapes::normalize, """
                define void @f(i1 %more) {
                entry:
                  %outer = alloca i32
                  %inner = alloca i32
                  call void @llvm.lifetime.start.p0(ptr %outer)
                  br label %loop
                loop:
                  call void @llvm.lifetime.start.p0(ptr %inner)
                  br i1 %more, label %loop, label %done
                done:
                  call void @llvm.lifetime.end.p0(ptr %inner)
                  ret void
                }
                declare void @llvm.lifetime.start.p0(ptr)
                declare void @llvm.lifetime.end.p0(ptr)
                """);

        assertThat(result.lines("lifetime")).containsExactly("call void @llvm.lifetime.start.p0(ptr %outer)");
    }
}
