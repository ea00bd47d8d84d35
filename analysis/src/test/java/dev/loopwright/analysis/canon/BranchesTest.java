package dev.loopwright.analysis.canon;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BranchesTest {
    private static final String FORK = """
            define i32 @f(i1 %c) {
            entry:
              BRANCH
            one:
              ret i32 1
            two:
              ret i32 2
            }
            """;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "br i1 true, label %one, label %two | 1",
                "br i1 false, label %one, label %two | 2",
                "br i1 %c, label %two, label %two | 2",
                "switch i32 5, label %one [ i32 5, label %two ] | 2",
                "switch i32 6, label %one [ i32 5, label %two ] | 1",
            })
    void aBranchWithNoChoiceIsJoinedWithItsTarget(String branch, int returned) {
        Rewritten result = Rewritten.by(Branches::simplify, FORK.replace("BRANCH", branch));

        assertThat(result.function().blocks()).hasSize(1);
        assertThat(result.lines("ret")).containsExactly("ret i32 " + returned);
    }

    @Test
    void aRealChoiceStays() {
        Rewritten result = Rewritten.by(Branches::simplify, FORK.replace("BRANCH", "br i1 %c, label %one, label %two"));

        assertThat(result.lines("ret")).containsExactly("ret i32 1", "ret i32 2");
    }
}
