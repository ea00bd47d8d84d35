package dev.loopwright.engine.profile;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.lift.NestFinder;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.lower.Tallies;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.transform.Survey;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The counters of one nest. They live in the function's frame, where LLVM keeps them in registers, and reach the shared
 * totals only at the end of a call that is timed.
 */
public final class NestCounters implements Tallies {
    private static final int MOST_TESTS = 48;
    private static final Value ONE = Value.of(Type.I64, 1);

    private enum Group {
        LOOPS,
        CONDITIONS,
        CHECKS,
        ARMS
    }

    private record Fraction(Local sum, Local of) {}

    private final Function function;

    private final Landmarks landmarks;
    private final List<Landmarks.Fork> forks;
    private final Block entry;
    private final List<Block> exits;
    private final Local weight = new Local("lw.weight", Type.I64);
    private final Map<Group, Map<String, Fraction>> counters = new EnumMap<>(Group.class);
    private final List<Node> survey = new ArrayList<>();

    /** Counts in the loops as they are. The loop has one entry. */
    public NestCounters(Function function, NaturalLoop root, boolean isLifted) {
        this.function = function;

        this.landmarks = Landmarks.of(function, root);
        this.forks = landmarks.forks(isLifted);
        this.entry = root.entries().get(0);
        this.exits = root.exits().stream()
                .filter(exit -> function.blocks().stream()
                        .allMatch(block ->
                                root.contains(block) || !block.successors().contains(exit)))
                .toList();
        for (NaturalLoop loop : landmarks.loops(isLifted)) {
            Fraction trips = counter(Group.LOOPS, landmarks.at(NestFinder.startOf(function, loop)));
            loop.entries().forEach(from -> atEnd(from, Tallies.adding(trips.of, ONE)));
            // A loop that tests first passes its header once more than it runs.
            boolean testsFirst = loop.exiting().equals(List.of(loop.header()))
                    && !loop.latches().contains(loop.header());
            (testsFirst ? loop.latches() : List.of(loop.header()))
                    .forEach(block -> atEnd(block, Tallies.adding(trips.sum, ONE)));
        }
        for (Landmarks.Fork fork : forks) {
            Fraction share = counter(Group.CONDITIONS, fork.at());
            atEnd(fork.branch().block(), Tallies.adding(share.of, ONE));
            atStart(fork.branch().blocks().get(fork.side()), Tallies.adding(share.sum, ONE));
        }
    }

    /** New code is not counted in. Its trips follow from its sizes, and its conditions are sampled. */
    public void survey(Nest original, Analyses analyses) {
        Origin origin = original.body().get(0).origin().placeOnly();
        // The entry has been counted for the old loop, which does not run.
        known(Group.LOOPS, landmarks.at(landmarks.start()))
                .ifPresent(counter -> survey.addAll(adding(counter.of, Operand.of(Type.I64, -1), origin)));
        Survey.meanTrips(original)
                .forEach((place, trips) -> known(Group.LOOPS, landmarks.at(place))
                        .ifPresent(counter -> survey.addAll(
                                adding(counter, new Operand.Index(trips, Type.I64), Operand.of(ONE), origin))));
        for (Survey.Poll poll : Survey.polls(original, analyses)) {
            forks.stream()
                    .filter(fork -> function.locate(fork.branch()).equals(poll.place()))
                    .findFirst()
                    .ifPresent(fork -> {
                        survey.addAll(poll.statements());
                        survey.addAll(adding(
                                counter(Group.CONDITIONS, fork.at()),
                                poll.passes(fork.side() == 0),
                                poll.tests(),
                                origin));
                    });
        }
    }

    private static List<Node> adding(Fraction counter, Operand sum, Operand of, Origin origin) {
        return Trees.concat(adding(counter.sum, sum, origin), adding(counter.of, of, origin));
    }

    private static List<Node> adding(Local slot, Operand amount, Origin origin) {
        Access access = new Access(new Symbol.Parameter(slot, false), Polynomial.ZERO, Type.I64, Long.BYTES, 0);
        Scalar total = new Scalar("total", Type.I64);
        return List.of(
                new Node.Load(total, access, origin),
                new Node.Compute(total, Operation.of(Opcode.ADD), List.of(total, amount), origin),
                new Node.Store(access, total, origin));
    }

    @Override
    public List<Node> beforeNewCode() {
        return survey.isEmpty()
                ? List.of()
                : List.of(new Node.If(
                        Condition.less(Polynomial.ZERO, Polynomial.of(new Symbol.Parameter(weight, false))),
                        survey,
                        List.of(),
                        survey.get(0).origin()));
    }

    @Override
    public Optional<Local> failures(String check) {
        return fitting(Group.CHECKS, check).map(counter -> {
            atEnd(entry, List.of(new Instruction(null, new Operation.Store(0), List.of(ONE, counter.of), List.of())));
            return counter.sum;
        });
    }

    @Override
    public Optional<Arm> arm(String test) {
        return fitting(Group.ARMS, test).map(counter -> new Arm(counter.of, counter.sum));
    }

    private Optional<Fraction> fitting(Group group, String at) {
        return counters.getOrDefault(group, Map.of()).size() < MOST_TESTS
                ? Optional.of(counter(group, at))
                : known(group, at);
    }

    private Optional<Fraction> known(Group group, String at) {
        return Optional.ofNullable(counters.getOrDefault(group, Map.of()).get(at));
    }

    private Fraction counter(Group group, String at) {
        return counters.computeIfAbsent(group, unused -> new LinkedHashMap<>())
                .computeIfAbsent(at, unused -> new Fraction(cleared(), cleared()));
    }

    private Local cleared() {
        Local slot = slot(Type.I64);
        atEnd(
                entry,
                List.of(new Instruction(
                        null, new Operation.Store(0), List.of(Value.of(Type.I64, 0), slot), List.of())));
        return slot;
    }

    private Local slot(Type type) {
        Local slot = new Local("lw.count", Type.PTR);
        function.entry().add(0, new Instruction(slot, new Operation.Alloca(type, 0), List.of(), List.of()));
        return slot;
    }

    /** Once the nest is lowered, and for an outer nest before those inside it. */
    public void close(Recorder recorder, Profile.Key key, String code) {
        Map<String, List<String>> parts = new LinkedHashMap<>();
        Stream.of(Group.values())
                .forEach(group -> parts.put(
                        group.name().toLowerCase(Locale.ROOT),
                        List.copyOf(counters.getOrDefault(group, Map.of()).keySet())));
        Value totals = recorder.add(key, code, parts);
        Local frame = slot(Recorder.FRAME);
        atEnd(entry, List.of(call(weight, "enter", totals, frame)));
        for (Block exit : exits) {
            Local time = new Local("lw.time", Type.DOUBLE);
            List<Instruction> end = new ArrayList<>(List.of(call(time, "leave", totals, frame, weight)));
            int index = 0;
            for (Map.Entry<Group, Map<String, Fraction>> group : counters.entrySet()) {
                for (Fraction counter : group.getValue().values()) {
                    end.add(call(
                            null,
                            "add",
                            totals,
                            Value.of(Type.I32, index++),
                            counter.sum,
                            counter.of,
                            weight,
                            time,
                            Value.of(group.getKey() == Group.LOOPS)));
                }
            }
            atStart(exit, end);
        }
    }

    private static Instruction call(@Nullable Local result, String routine, Value... arguments) {
        return new Instruction(result, Operation.call(Recorder.PREFIX + routine), List.of(arguments), List.of());
    }

    private static void atEnd(Block block, List<Instruction> code) {
        code.forEach(each -> block.add(block.instructions().size() - 1, each));
    }

    private static void atStart(Block block, List<Instruction> code) {
        int at = (int) block.instructions().stream()
                .takeWhile(each -> each.isPhi()
                        || (each.operation() instanceof Operation.Verbatim pad
                                && pad.opcode().equals("landingpad")))
                .count();
        for (Instruction each : code) {
            block.add(at++, each);
        }
    }
}
