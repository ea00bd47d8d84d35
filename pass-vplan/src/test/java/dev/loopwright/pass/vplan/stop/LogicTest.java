package dev.loopwright.pass.vplan.stop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.ir.Attachments;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LogicTest {
    private static final int FLAGS = 6;

    /** A test, and its value for each setting of the flags. */
    private record Both(Logic.Test test, long table) {}

    @Test
    void testsFollowTheirTruthTables() {
        for (int seed = 0; seed < 50; seed++) {
            Random random = new Random(seed);
            Scalar flag = new Scalar("flag", Type.I1);
            Logic logic = new Logic(
                    new Node.Copy(flag, flag, new Origin(new SourceLocation("test", 1, 1), Attachments.NONE)));
            List<Both> all = new ArrayList<>(List.of(new Both(Logic.TRUE, -1), new Both(Logic.FALSE, 0)));
            for (int rank = 0; rank < FLAGS; rank++) {
                Logic.Test test = logic.of(flag);
                all.add(new Both(test, tableOf(test)));
            }
            for (int step = 0; step < 30; step++) {
                Both condition = all.get(random.nextInt(all.size()));
                Both then = all.get(random.nextInt(all.size()));
                Both otherwise = all.get(random.nextInt(all.size()));
                Both made = new Both(
                        logic.choose(condition.test, then.test, otherwise.test),
                        (condition.table & then.table) | (~condition.table & otherwise.table));
                assertThat(tableOf(made.test)).isEqualTo(made.table);
                assertThat(all).allMatch(other -> other.test.equals(made.test) == (other.table == made.table));
                assertThat(tableOf(logic.within(then.test, made.test)) & then.table)
                        .isEqualTo(made.table & then.table);
                all.add(made);
            }
        }
    }

    private static long tableOf(Logic.Test test) {
        long table = 0;
        for (int setting = 0; setting < 1 << FLAGS; setting++) {
            Logic.Test rest = test;
            while (!rest.isConstant()) {
                rest = rest.given(rest.rank, ((setting >> rest.rank) & 1) != 0);
            }
            table |= rest.equals(Logic.TRUE) ? 1L << setting : 0;
        }
        return table;
    }
}
