package dev.loopwright.transform;

import static java.util.stream.Collectors.joining;

import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Keeps the statements from before a schedule's steps, with a test between the two.
 *
 * <pre>
 * for (i) for (j) S     =&gt;     version (n &gt;= 8) { for (j) for (i) S } else { for (i) for (j) S }
 * </pre>
 *
 * Later steps may rely on the test. It goes into the tree when the schedule is handed back.
 */
@PublicApi
public final class Version {
    private Version() {}

    /** Runs the steps only from a size on. A test that the place already decides is left out. */
    public static Schedule fromSize(Schedule schedule, Polynomial size, long least) {
        if (!Loops.areSteadyIn(schedule.site().start(), List.of(new Operand.Index(size, Type.I64)))) {
            throw new IllegalArgumentException("the size " + size + " changes within the statements");
        }
        return onlyIf(schedule, List.of(atLeast(size, least))).granted().orElse(schedule);
    }

    public static Assumption atLeast(Polynomial size, long least) {
        return new Assumption(Assumption.Kind.SIZE, Condition.atLeast(size, Polynomial.of(least)));
    }

    /** Refuses if a test cannot pass. */
    public static Verdict<Schedule> onlyIf(Schedule schedule, List<Assumption> tests) {
        Facts facts = schedule.place().facts();
        if (tests.stream().anyMatch(test -> test.condition() instanceof Condition.Sign sign && facts.refutes(sign))) {
            return Verdict.refuse(Message.named("NotProfitable").text("the loops are too short or too long to gain"));
        }
        return Verdict.of(schedule.testing(tests.stream()
                .filter(test -> !(test.condition() instanceof Condition.Sign sign && facts.proves(sign)))
                .toList()));
    }

    /**
     * For a schedule of one version whose slow arm was improved: sends the smallest sizes to that arm as it was, ahead of
     * the version's own test.
     */
    public static Schedule spareSmallest(Schedule schedule, List<Assumption> tests) {
        Node.Version before = (Node.Version) schedule.site().start().get(0);
        Facts large = schedule.place().facts().inside(before, 0);
        if (!tests.stream().allMatch(test -> test.condition() instanceof Condition.Sign sign && large.proves(sign))) {
            throw new IllegalArgumentException("the slow arm is not meant for all that fails these tests");
        }
        List<Assumption> merged = Assumption.merge(tests, List.of());
        return schedule.rewritten(
                describe(merged),
                List.of(new Node.Version(merged, schedule.body(), before.slow(), before.origin())),
                List.of());
    }

    /** For a nest whose fallback is optimized on its own: leaves to that the data which fits the cache. */
    public static Schedule onlyForLargeData(Schedule nest) {
        List<Assumption> tests = new ArrayList<>();
        List<Node> body = nest.body().stream()
                .flatMap(node -> {
                    if (node instanceof Node.Version version
                            && version.assumptions().stream().anyMatch(test -> test.kind() == Assumption.Kind.LARGE)
                            && Trees.scalarsIn(version.operands()).isEmpty()) {
                        tests.addAll(version.assumptions());
                        return version.fast().stream();
                    }
                    return Stream.of(node);
                })
                .toList();
        return nest.merged(body, History.NONE.assuming(tests), Knowledge.NONE);
    }

    /** For two schedules of the same statements: the first where its tests pass, and else the second. */
    public static Schedule either(Schedule first, Schedule second) {
        return first.tests().isEmpty()
                ? first
                : second.rewritten(
                        describe(first.tests()),
                        List.of(new Node.Version(
                                first.tests(),
                                first.body(),
                                second.body(),
                                second.body().get(0).origin())),
                        first.history().assumptions());
    }

    static Node.Version node(List<Assumption> tests, List<Node> fast, List<Node> slow) {
        Node.Version version = new Node.Version(tests, fast, slow, slow.get(0).origin());
        return version.testsOnlySizes()
                ? version.withBodies(List.of(fast, Trees.mapEachLoop(slow, loop -> loop.with(LoopHints.Role.SMALL))))
                : version;
    }

    static String describe(List<Assumption> tests) {
        Notation notation = new Notation();
        return tests.stream().map(test -> notation.of(test.condition())).collect(joining(" && ", "version if ", ""));
    }
}
