package dev.loopwright.pass.tile;

import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Substitution;
import java.util.List;
import java.util.stream.IntStream;

/** Unrolls a loop so that each lane reads a short row at once, which the vectorizer can transpose in registers. */
final class Unrolling {
    static final int STEPS = 8;

    private Unrolling() {}

    static List<Node> of(Node.Loop loop) {
        Blocks blocks = Blocks.of(loop.counter().name(), loop.lower(), loop.upper(), STEPS);
        List<Node> unrolled = IntStream.range(0, STEPS)
                .mapToObj(step -> Trees.substitute(
                        loop.body(),
                        Substitution.of(loop.counter(), blocks.first().plus(step))))
                .flatMap(List::stream)
                .toList();
        return List.of(
                blocks.whole(unrolled, loop.origin()),
                Blocks.part(loop, blocks.endOfWhole(), loop.upper(), loop.body()));
    }
}
