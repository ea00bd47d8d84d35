package dev.loopwright.engine.profile;

import static java.util.Objects.requireNonNull;

import dev.loopwright.analysis.lift.NestFinder;
import dev.loopwright.ir.Attachments;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.cfg.FlowGraph;
import dev.loopwright.ir.cfg.LoopForest;
import dev.loopwright.ir.cfg.NaturalLoop;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Brings a profile to bear on the loops of one canonical function, and gives them counters if that is asked for. */
public final class FunctionProfile {
    private static final int WHOLE_WEIGHT = 1_000_000;

    private final Function function;
    private final String name;
    private final Profile known;
    private final Map<Block, String> keys = new HashMap<>();
    private final Map<Instruction, Attachments> unweighted = new HashMap<>();

    /** Until {@link #removeWeights}, the branches carry their measured odds, for lifting to read. */
    public FunctionProfile(Function function, String name, Profile known) {
        this.function = function;
        this.name = name;
        this.known = known;
        Map<String, Integer> twins = new HashMap<>();
        for (NaturalLoop loop : new LoopForest(FlowGraph.of(function)).all()) {
            Landmarks landmarks = Landmarks.of(function, loop);
            String shape = landmarks.shape();
            keys.put(loop.header(), shape + "-" + twins.merge(shape, 1, Integer::sum));
            measured(loop)
                    .ifPresent(measurement -> landmarks
                            .forks(true)
                            .forEach(fork -> Measurement.valueAt(measurement.conditions(), fork.at())
                                    .ifPresent(share -> weigh(fork, share))));
        }
    }

    public String keyOf(NaturalLoop loop) {
        return requireNonNull(keys.get(loop.header()));
    }

    private Optional<Measurement> measured(NaturalLoop loop) {
        return known.of(Profile.Key.of(NestFinder.startOf(function, loop), name, keyOf(loop)));
    }

    public double nanosecondsIn(NaturalLoop loop) {
        return measured(loop).map(Measurement::nanoseconds).orElse(0.0);
    }

    /** The typical trips of the nest's loops, by their places in the source. */
    public java.util.function.Function<SourceLocation, Optional<Double>> tripsIn(NaturalLoop root) {
        Landmarks landmarks = Landmarks.of(function, root);
        Optional<Measurement> measured = measured(root);
        return place -> measured.flatMap(measurement -> Measurement.valueAt(measurement.loops(), landmarks.at(place)));
    }

    private void weigh(Landmarks.Fork fork, double share) {
        long first = Math.round(WHOLE_WEIGHT * Math.min(1, Math.max(0, fork.side() == 0 ? share : 1 - share)));
        Instruction branch = fork.branch();
        unweighted.putIfAbsent(branch, branch.attachments());
        branch.setAttachments(branch.attachments()
                .with(
                        "prof",
                        function.metadata()
                                .tuple(List.of(
                                        "!\"branch_weights\"", "i32 " + first, "i32 " + (WHOLE_WEIGHT - first)))));
    }

    /** LLVM is to compile the loops that stay as it would have without us. */
    public void removeWeights() {
        unweighted.forEach(Instruction::setAttachments);
    }
}
