package dev.loopwright.pass.vplan.stop;

import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Optional;

/**
 * An innermost loop that counts in a scalar, and that may end at any iteration.
 *
 * @param at that scalar, which the last statement of the repeat steps
 * @param body the other statements, with the counter in its place
 */
public record Search(Node.Repeat repeat, Scalar at, Symbol.Counter counter, List<Node> body) {
    /** Empty if the loop has no such scalar. */
    public static Optional<Search> of(Node.Repeat repeat) {
        List<Node> all = repeat.body();
        if (all.isEmpty()
                || Trees.hasLoop(all)
                || !(all.get(all.size() - 1) instanceof Node.Copy step)
                || !step.source()
                        .equals(new Operand.Index(numberIn(step.target()).plus(1), Type.I64))) {
            return Optional.empty();
        }
        Scalar at = step.target();
        Symbol.Counter counter = new Symbol.Counter(at.name());
        List<Node> body = Trees.substitute(
                all.subList(0, all.size() - 1),
                Substitution.of(new Symbol.Variable(at, false), Polynomial.of(counter)));
        return Optional.of(new Search(repeat, at, counter, body))
                .filter(unused ->
                        !Trees.read(body).contains(at) && !Trees.assigned(body).contains(at));
    }

    /** For a counted loop that runs, once {@link #at} holds its lower bound. */
    public static Search of(Node.Loop loop) {
        Scalar at = new Scalar(loop.counter().name(), Type.I64);
        Scalar again = new Scalar("again", Type.I1);
        Origin origin = loop.origin().placeOnly();
        List<Node> body = Trees.concat(
                loop.body(),
                List.of(new Node.Compute(
                        again,
                        Operation.of(Comparison.SLT),
                        List.of(
                                new Operand.Index(Polynomial.of(loop.counter()), Type.I64),
                                new Operand.Index(loop.upper().plus(-1), Type.I64)),
                        origin)));
        List<Node> counting = Trees.concat(
                Trees.substitute(body, Substitution.of(loop.counter(), numberIn(at))),
                List.of(new Node.Copy(at, new Operand.Index(numberIn(at).plus(1), Type.I64), origin)));
        return new Search(
                new Node.Repeat(counting, again, loop.hints(), loop.location(), loop.origin()),
                at,
                loop.counter(),
                body);
    }

    public static Polynomial numberIn(Scalar scalar) {
        return Polynomial.of(new Symbol.Variable(scalar, false));
    }
}
