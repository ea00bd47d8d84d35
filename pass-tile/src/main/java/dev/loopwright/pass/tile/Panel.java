package dev.loopwright.pass.tile;

import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Optional;

/**
 * A copy of an operand in scratch memory, with its lanes side by side.
 *
 * @param steps the loop that picks a row of the copy
 * @param pitch the elements from one row of the copy to the next
 */
record Panel(
        Node.Load operand,
        Symbol.Buffer buffer,
        Node.Loop steps,
        Blocks stepBlock,
        Node.Loop lanes,
        Blocks laneBlock,
        int pitch) {
    /** Whether nothing writes what the load reads, so that a copy can stand in for it. */
    static boolean canStandFor(Node.Load load, Dependences dependences) {
        Access access = load.access();
        return Strides.isAffine(access)
                && Integer.bitCount(access.size()) == 1
                && access.size() <= Long.BYTES
                && dependences.all().stream()
                        .noneMatch(dependence -> dependence.source().access().equals(access)
                                || dependence.sink().access().equals(access));
    }

    private Access slot() {
        Access source = operand.access();
        Polynomial index = Polynomial.of(steps.counter())
                .minus(stepBlock.first())
                .times(pitch)
                .plus(Polynomial.of(lanes.counter()))
                .minus(laneBlock.first());
        return new Access(buffer, index.times(source.size()), source.type(), source.size(), source.size());
    }

    int bytes() {
        return stepBlock.size() * pitch * operand.access().size();
    }

    /** The statements, reading the copy in place of the operand. */
    List<Node> readBy(List<Node> nodes) {
        return Trees.rewrite(
                nodes,
                node -> List.of(
                        node instanceof Node.Load load && load.access().equals(operand.access())
                                ? new Node.Load(
                                        load.target(), slot(), load.origin().placeOnly())
                                : node));
    }

    /** The loops that fill the copy. */
    Node fill(int vectors, boolean transposesInRegisters) {
        Scalar value = new Scalar("packed", operand.target().type());
        List<Node> copy = List.of(
                new Node.Load(value, operand.access(), operand.origin()),
                new Node.Store(slot(), value, operand.origin().placeOnly()));
        if (transposesInRegisters && operand.access().isConsecutiveIn(steps)) {
            return inLanes(Unrolling.of(Blocks.part(steps, stepBlock.first(), stepBlock.end(), copy)), 1);
        }
        return Blocks.part(steps, stepBlock.first(), stepBlock.end(), List.of(inLanes(copy, vectors)));
    }

    private Node.Loop inLanes(List<Node> body, int vectors) {
        Node.Loop loop = Blocks.part(lanes, laneBlock.first(), laneBlock.end(), body);
        return loop.withHints(loop.hints().withLanes(new LoopHints.Lanes(vectors)));
    }

    Node around(List<Node> body) {
        Polynomial stepsHeld = stepBlock
                .upper()
                .minus(stepBlock.lower())
                .min(Polynomial.of(stepBlock.size()))
                .max(Polynomial.ZERO);
        return new Node.Scratch(
                buffer,
                bytes(),
                stepsHeld.times((long) pitch * operand.access().size()),
                body,
                Optional.empty(),
                lanes.origin().placeOnly());
    }
}
