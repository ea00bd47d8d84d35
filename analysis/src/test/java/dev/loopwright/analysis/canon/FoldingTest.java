package dev.loopwright.analysis.canon;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FoldingTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "i32 | mul i32 6, 7 | 42",
                "i8 | add i8 127, 1 | -128",
                "i32 | zext i8 -1 to i32 | 255",
                "i32 | sext i8 -1 to i32 | -1",
                "i32 | sdiv i32 -7, 2 | -3",
                "i1 | icmp slt i32 -1, 0 | true",
                "i1 | icmp ult i32 -1, 0 | false",
                "i32 | select i1 false, i32 1, i32 %x | %x",
                "i32 | trunc i64 %wide to i32 | %x",
            })
    void anInstructionWithNoChoiceBecomesItsValue(String type, String instruction, String value) {
        assertThat(folded(type, instruction))
                .contains("ret " + type + " " + value)
                .doesNotContain("%v =");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "i32 | sdiv i32 1, 0",
                "i32 | shl i32 1, 32",
                "i16 | trunc i64 %wide to i16",
                "float | fadd float 1.0, 2.0",
            })
    void whatIsUndefinedOrFloatingStays(String type, String instruction) {
        assertThat(folded(type, instruction)).contains("ret " + type + " %v");
    }

    @Test
    void aPhiThatOnlyPassesOneValueAroundIsThatValue() {
        Rewritten result = Rewritten.by(Folding::run, """
                define i32 @f(i32 %x, i1 %more) {
                entry:
                  br label %loop
                loop:
                  %same = phi i32 [ %x, %entry ], [ %same, %loop ]
                  br i1 %more, label %loop, label %done
                done:
                  ret i32 %same
                }
                """);

        assertThat(result.text()).contains("ret i32 %x").doesNotContain("phi");
    }

    private static String folded(String type, String instruction) {
        String ir = """
                define TYPE @f(i32 %x) {
                  %wide = sext i32 %x to i64
                  %v = INSTRUCTION
                  ret TYPE %v
                }
                """;
        return Rewritten.by(Folding::run, ir.replace("TYPE", type).replace("INSTRUCTION", instruction))
                .text();
    }
}
