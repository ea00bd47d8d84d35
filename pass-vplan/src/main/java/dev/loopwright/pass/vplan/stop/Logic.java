package dev.loopwright.pass.vplan.stop;

import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.pass.vplan.build.Unsupported;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Functions of flags as reduced ordered decision diagrams (Bryant, 1986), so that equal conditions are one object, however
 * the branches spell them.
 */
final class Logic {
    private static final int MOST_STEPS = 20_000;

    static final Test TRUE = new Test(Integer.MAX_VALUE, List.of());
    static final Test FALSE = new Test(Integer.MAX_VALUE, List.of());

    /** {@code flag ? high : low}, for the flag of that rank. It has identity. */
    static final class Test {
        final int rank;
        private final List<Test> arms;

        private Test(int rank, List<Test> arms) {
            this.rank = rank;
            this.arms = arms;
        }

        boolean isConstant() {
            return arms.isEmpty();
        }

        /** What remains once the flag of a rank is known, which no flag in it may precede. */
        Test given(int flag, boolean holds) {
            return flag == rank ? arms.get(holds ? 0 : 1) : this;
        }
    }

    private final Node loop;
    private final List<Scalar> flags = new ArrayList<>();
    private final Map<List<Object>, Test> known = new HashMap<>();

    Logic(Node loop) {
        this.loop = loop;
    }

    Test of(Scalar flag) {
        flags.add(flag);
        return fork(flags.size() - 1, TRUE, FALSE);
    }

    Scalar flagOf(Test test) {
        return flags.get(test.rank);
    }

    Set<Scalar> flagsIn(Test test) {
        Set<Test> seen = new LinkedHashSet<>();
        for (Deque<Test> waiting = new ArrayDeque<>(List.of(test)); !waiting.isEmpty(); ) {
            Test next = waiting.pop();
            if (!next.isConstant() && seen.add(next)) {
                waiting.addAll(next.arms);
            }
        }
        return seen.stream().map(this::flagOf).collect(Collectors.toSet());
    }

    Test not(Test test) {
        return choose(test, FALSE, TRUE);
    }

    Test and(Test first, Test second) {
        return choose(first, second, FALSE);
    }

    Test or(Test first, Test second) {
        return choose(first, TRUE, second);
    }

    Test differ(Test first, Test second) {
        return choose(first, not(second), second);
    }

    boolean implies(Test premise, Test claim) {
        return and(premise, claim).equals(premise);
    }

    Test choose(Test condition, Test then, Test otherwise) {
        if (condition.isConstant() || then.equals(otherwise)) {
            return condition.equals(TRUE) ? then : otherwise;
        }
        int flag = Math.min(condition.rank, Math.min(then.rank, otherwise.rank));
        return remembered(
                List.of(condition, then, otherwise),
                () -> fork(
                        flag,
                        choose(condition.given(flag, true), then.given(flag, true), otherwise.given(flag, true)),
                        choose(condition.given(flag, false), then.given(flag, false), otherwise.given(flag, false))));
    }

    /** A simpler test that agrees with this one wherever the premise holds (Coudert and Madre's restrict). */
    Test within(Test premise, Test test) {
        if (premise.isConstant() || test.isConstant()) {
            return test;
        }
        int flag = Math.min(premise.rank, test.rank);
        Test high = premise.given(flag, true);
        Test low = premise.given(flag, false);
        return remembered(List.of(premise, test), () -> {
            if (flag < test.rank) {
                return within(or(high, low), test);
            } else if (high.equals(FALSE) || low.equals(FALSE)) {
                return within(or(high, low), test.given(flag, low.equals(FALSE)));
            }
            return fork(flag, within(high, test.given(flag, true)), within(low, test.given(flag, false)));
        });
    }

    private Test fork(int flag, Test high, Test low) {
        return high.equals(low) ? high : remembered(List.of(flag, high, low), () -> new Test(flag, List.of(high, low)));
    }

    private Test remembered(List<Object> question, Supplier<Test> answer) {
        if (known.size() > MOST_STEPS) {
            throw Unsupported.because("TooManyStatements", "{Statement} has too many conditions", loop);
        }
        Test test = known.get(question);
        if (test == null) {
            test = answer.get();
            known.put(question, test);
        }
        return test;
    }
}
