package dev.loopwright.analysis.canon;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PromotionTest {
    private static final String PAIR = """
            define i32 @f(i32 %x, i32 %y) {
              %pair = alloca { i32, i32 }
              %second = getelementptr { i32, i32 }, ptr %pair, i32 0, i32 1
              store i32 %x, ptr %pair
              store i32 %y, ptr %second
              ; more
              %v = load i32, ptr %second
              ret i32 %v
            }
            declare void @see(ptr)
            """;

    @Test
    void eachFieldBecomesAValue() {
        assertThat(Rewritten.by(Promotion::run, PAIR).text())
                .contains("ret i32 %y")
                .doesNotContain("alloca", "store");
    }

    @ParameterizedTest
    @ValueSource(strings = {"call void @see(ptr %pair)", "store i64 0, ptr %pair", "store i8 0, ptr %second"})
    void aSlotThatEscapesOrIsAccessedInOtherPiecesStays(String use) {
        Rewritten result = Rewritten.by(Promotion::run, PAIR.replace("; more", use));

        assertThat(result.text()).contains("alloca", "load i32", "ret i32 %v");
    }

    @Test
    void aVariableThatALoopChangesBecomesAPhiInItsHeader() {
        Rewritten result = Rewritten.by(Promotion::run, """
                define void @f(i32 %n) {
                entry:
                  %i = alloca i32
                  store i32 0, ptr %i
                  br label %loop
                loop:
                  %old = load i32, ptr %i
                  %next = add i32 %old, 1
                  store i32 %next, ptr %i
                  %more = icmp slt i32 %next, %n
                  br i1 %more, label %loop, label %done
                done:
                  ret void
                }
                """);

        assertThat(result.text()).doesNotContain("alloca", "load", "store");
        assertThat(result.loop().header().phis()).hasSize(1);
        assertThat(result.lines("phi")).singleElement().asString().contains("[ 0, %entry ]", "[ %next, %loop ]");
    }

    @Test
    void aSlotWhoseAddressLiesInAnotherSlotIsPromotedToo() {
        Rewritten result = Rewritten.by(Promotion::run, """
                define i32 @f(i32 %x) {
                  %value = alloca i32
                  %pointer = alloca ptr
                  store ptr %value, ptr %pointer
                  %p = load ptr, ptr %pointer
                  store i32 %x, ptr %p
                  %v = load i32, ptr %value
                  ret i32 %v
                }
                """);

        assertThat(result.text()).contains("ret i32 %x").doesNotContain("alloca");
    }
}
