package dev.loopwright.analysis.lift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.ir.nest.Assumption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A branch that only reports a failure becomes one test before the nest. */
class BoundsChecksTest {
    private static final String CHECKED = Lifted.loopAround("""
              %at = getelementptr inbounds i64, ptr %a, i64 %i
              %v = load i64, ptr %at
              %fits = icmp slt i64 %i, %m
              br i1 %fits, label %passed, label %failed
            failed:
              unreachable
            passed:
              store i64 7, ptr %at
            """);

    @ParameterizedTest
    @ValueSource(strings = {"slt", "ne"})
    void aCheckOfTheCounterLeavesTheLoop(String comparison) {
        Lifted lifted = Lifted.from(CHECKED.replace("icmp slt i64 %i, %m", "icmp " + comparison + " i64 %i, %m"));

        assertThat(lifted.code()).isEqualTo("for (i = 0; i < n; i++) { a[i] = 7; }");
        assertThat(lifted.assumed(Assumption.Kind.PASSED)).contains("m >= n");
    }

    @Test
    void aCheckOfTheDataStaysInTheLoop() {
        Lifted lifted = Lifted.from(CHECKED.replace("i64 %i, %m", "i64 %v, %m"));

        assertThat(lifted.assumed(Assumption.Kind.PASSED)).isEmpty();
        assertThat(lifted.code()).contains("do {", "m)");
    }

    @Test
    void aCheckThatReturnsIsAnEarlyExit() {
        assertThat(Lifted.from(CHECKED.replace("unreachable", "ret void")).refusals())
                .containsExactly("EarlyExit");
    }
}
