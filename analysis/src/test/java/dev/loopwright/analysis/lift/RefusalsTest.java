package dev.loopwright.analysis.lift;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalsTest {
    private static final String LOOP = Lifted.loopAround("""
            %at = getelementptr inbounds i32, ptr %a, i64 %i
            store i32 7, ptr %at
            """);

    @Test
    void aCallWithEffects() {
        String loop = Lifted.loopAround("%v = call i32 @g(i64 %i)\nstore i32 %v, ptr %a");

        assertThat(Lifted.from(loop + "declare i32 @g(i64)").refusals()).containsExactly("SideEffect");
        assertThat(Lifted.from(loop + "declare i32 @g(i64) memory(none) nounwind willreturn")
                        .code())
                .contains("g(i)");
    }

    @Test
    void aCounterWithoutAConstantStep() {
        assertThat(Lifted.from(LOOP.replace("add nsw i64 %i, 1", "mul nsw i64 %i, %m"))
                        .refusals())
                .containsExactly("UncountedLoop");
    }

    @Test
    void aLoopThatNeverEnds() {
        Lifted lifted = Lifted.from(LOOP.replace("br i1 %more, label %body, label %done", "br label %body"));

        assertThat(lifted.found().refusals())
                .extracting(refusal -> refusal.reason().message().template())
                .containsExactly("the loop never ends");
    }

    @Test
    void aBreak() {
        Lifted lifted = Lifted.from(Lifted.loopAround("""
                  %v = load i1, ptr %a
                  br i1 %v, label %done, label %onward
                onward:
                """));

        assertThat(lifted.refusals()).containsExactly("EarlyExit");
    }

    @Test
    void aCycleWithTwoEntriesAloneOrInsideALoop() {
        String cycle = """
                  %skip = load i1, ptr %a
                  br i1 %skip, label %two, label %one
                one:
                  store i32 1, ptr %b
                  br label %two
                two:
                  %back = load i1, ptr %a
                  br i1 %back, label %one, label %after
                after:
                """;
        String inLoop = Lifted.loopAround(cycle);
        String alone = "define void @f(ptr %a, ptr %b) {\nentry:\n" + cycle + "ret void\n}\n";

        assertThat(Lifted.from(inLoop).refusals()).containsExactly("IrreducibleFlow");
        assertThat(Lifted.from(alone).refusals()).containsExactly("IrreducibleFlow");
    }

    @Test
    void aLoopThatIsEnteredFromAnInvoke() {
        String ir = LOOP.replace("%m) {", "%m) personality ptr @g {")
                .replace("entry:\n  br label %test", "entry:\n  invoke void @g() to label %test unwind label %caught")
                .replace("done:", "caught:\n  %thrown = landingpad { ptr, i32 } cleanup\n  ret void\ndone:");

        assertThat(Lifted.from(ir + "declare void @g()").refusals()).containsExactly("UnusualEntry");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "llvm.loop.isvectorized | AlreadyVectorized",
                "loopwright.fallback | Fallback",
            })
    void aLoopThatWasOptimizedBefore(String hint, String refusal) {
        assertThat(Lifted.from(Lifted.hinted(LOOP, "!\"" + hint + "\"")).refusals())
                .containsExactly(refusal);
    }

    @Test
    void aBodyOfTooManyInstructions() {
        String body = "store i32 7, ptr %a\n".repeat(Eligibility.MOST_INSTRUCTIONS);

        assertThat(Lifted.from(Lifted.loopAround(body)).refusals()).containsExactly("NestTooLarge");
    }

    @Test
    void rowsThatTheDataPickLeaveOnlyTheInnerLoop() {
        Lifted lifted = Lifted.from(Lifted.loopAround("""
                  %number = load i64, ptr %a
                  store i64 %i, ptr %a
                  %slot = getelementptr inbounds ptr, ptr %a, i64 %number
                  %row = load ptr, ptr %slot
                  br label %inner
                inner:
                  %j = phi i64 [ 0, %body ], [ %j.next, %inner ]
                  %at = getelementptr inbounds i32, ptr %row, i64 %j
                  store i32 7, ptr %at
                  %j.next = add nsw i64 %j, 1
                  %again = icmp slt i64 %j.next, 100
                  br i1 %again, label %inner, label %after
                after:
                """));

        assertThat(lifted.refusals()).containsExactly("VaryingShape");
        assertThat(lifted.code()).isEqualTo("for (j = 0; j < 100; j++) { row[j] = 7; }");
    }
}
