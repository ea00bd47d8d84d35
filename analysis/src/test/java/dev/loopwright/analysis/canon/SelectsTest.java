package dev.loopwright.analysis.canon;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SelectsTest {
    private static final String TRIANGLE = """
            define i32 @f(i1 %c, i32 %x, i32 %y, ptr %p) {
            entry:
              br i1 %c, label %arm, label %join
            arm:
              %v = WORK
              br label %join
            join:
              %r = phi i32 [ %v, %arm ], [ %y, %entry ]
              ret i32 %r
            }
            """;

    @ParameterizedTest
    @ValueSource(strings = {"add i32 %x, 1", "sdiv i32 %x, 3"})
    void aHarmlessArmBecomesASelect(String work) {
        Rewritten result = Rewritten.by(Selects::form, TRIANGLE.replace("WORK", work));

        assertThat(result.text()).contains("select i1 %c, i32 %v, i32 %y").doesNotContain("br i1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"load i32, ptr %p", "sdiv i32 %x, %y"})
    void anArmThatMayTrapKeepsItsBranch(String work) {
        Rewritten result = Rewritten.by(Selects::form, TRIANGLE.replace("WORK", work));

        assertThat(result.text()).contains("br i1 %c").doesNotContain("select");
    }
}
