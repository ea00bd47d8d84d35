package dev.loopwright.analysis.lift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BranchWeightsTest {
    private static final String BODY = """
%x = load i32, ptr %b
%zero = icmp eq i32 %x, 0
%not = xor i1 %zero, true
br i1 CONDITION, label %store, label %skip, !prof !9
store:
store i32 1, ptr %a
br label %skip
skip:
""";

    @ParameterizedTest
    @ValueSource(strings = {"%zero", "%not"})
    void theOddsStayWithTheirArm(String condition) {
        Nest nest = Lifted.from(Lifted.loopAround(BODY.replace("CONDITION", condition))
                        + "!9 = !{!\"branch_weights\", !\"expected\", i32 1, i32 3}\n")
                .nest();
        Node.If branch = Trees.all(nest.body(), Node.If.class).get(0);
        assertThat(branch.origin().odds().nearest(0.5)).isEqualTo(branch.then().isEmpty() ? 0.75 : 0.25);
    }
}
