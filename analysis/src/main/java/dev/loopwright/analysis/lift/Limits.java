package dev.loopwright.analysis.lift;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.cfg.NaturalLoop;
import java.util.List;
import java.util.stream.Stream;

/** The tests that bound a loop which may also end earlier, as {@code i < n} does in a search. */
record Limits(Region region, Evaluator evaluator, NaturalLoop loop) {
    private static final int DEEPEST = 4;

    /**
     * @param exiting leaves the loop unless the comparison has the outcome {@code goesOn}
     * @param stays the comparison has that outcome exactly while the counter is below this
     */
    record Limit(Block exiting, Instruction comparison, boolean goesOn, Term stays) {}

    /** Only those that each iteration passes on its way to the next. */
    List<Limit> find() {
        return loop.exiting().stream()
                .filter(exiting -> exiting.terminator().operation() instanceof Operation.Branch
                        && region.graph.dominates(exiting, region.latch(loop)))
                .flatMap(exiting -> in(
                        exiting,
                        new Comparisons.Part(
                                exiting.terminator().operand(0),
                                loop.contains(exiting.successors().get(0))),
                        0))
                .toList();
    }

    private Stream<Limit> in(Block exiting, Comparisons.Part test, int depth) {
        Instruction it = Instruction.defining(test.condition());
        if (it == null || depth > DEEPEST || !loop.contains(it.block())) {
            return Stream.empty();
        } else if (it.operation() instanceof Operation.Compare) {
            return Comparisons.conjuncts(test.condition(), test.outcome())
                    .flatMap(facts -> evaluator.recurrences().stays(facts.get(0), loop))
                    .map(stays -> new Limit(exiting, it, test.outcome(), stays))
                    .stream();
        }
        return Comparisons.parts(it, test.outcome()).stream().flatMap(part -> in(exiting, part, depth + 1));
    }
}
