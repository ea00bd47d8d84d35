package dev.loopwright.analysis.canon;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ThreadingTest {
    private static final String CLEANUP = """
            define i32 @f(i1 %c, ptr %p) {
            entry:
              br i1 %c, label %breaking, label %ending
            breaking:
              br label %cleanup
            ending:
              br label %cleanup
            cleanup:
              %way = phi i32 [ 1, %breaking ], [ 0, %ending ]
              ; work
              switch i32 %way, label %onward [ i32 1, label %out ]
            onward:
              ret i32 10
            out:
              ret i32 20
            }
            """;

    @Test
    void eachEdgeGoesWhereTheSwitchWouldSendIt() {
        Rewritten result = Rewritten.by(Threading::run, CLEANUP);

        assertThat(result.text()).doesNotContain("switch");
        assertThat(result.function().entry().successors())
                .extracting(arm -> arm.successors().get(0).successors().get(0).name())
                .containsExactly("out", "onward");
    }

    @Test
    void aBlockThatDoesWorkIsNotBypassed() {
        Rewritten result = Rewritten.by(Threading::run, CLEANUP.replace("; work", "store i32 0, ptr %p"));

        assertThat(result.text()).contains("switch i32 %way", "[ 1, %breaking ], [ 0, %ending ]");
    }
}
