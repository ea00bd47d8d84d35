package dev.loopwright.analysis.canon;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReloadsTest {
    private static final String RELOADED = """
            define void @f(ptr %size, ptr %a) {
            entry:
              %first = load i32, ptr %size
              br label %loop
            loop:
              %n = phi i32 [ %first, %entry ], [ %again, %loop ]
              store i32 %n, ptr %a
              %again = load i32, ptr %size
              ; after
              %more = icmp ne i32 %again, 0
              br i1 %more, label %loop, label %done
            done:
              ret void
            }
            """;

    @Test
    void aPhiOfLoadsOfOneAddressBecomesALoad() {
        Rewritten result = Rewritten.by(Reloads::restore, RELOADED);

        assertThat(result.text()).doesNotContain("phi").containsPattern("loop:.*\\s+%n\\S* = load i32, ptr %size");
    }

    @Test
    void aWriteAfterTheLoadKeepsThePhi() {
        Rewritten result = Rewritten.by(Reloads::restore, RELOADED.replace("; after", "store i32 0, ptr %a"));

        assertThat(result.text()).contains("%n = phi");
    }

    @Test
    void loadsOfTwoAddressesKeepThePhi() {
        String ir = RELOADED.replace("%again = load i32, ptr %size", "%again = load i32, ptr %a");

        assertThat(Rewritten.by(Reloads::restore, ir).text()).contains("%n = phi");
    }
}
