package dev.loopwright.pass.vplan;

import dev.loopwright.analysis.cost.Dimension;
import dev.loopwright.analysis.cost.Scenario;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Rows;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.pass.vplan.plan.Segment;
import dev.loopwright.transform.Schedule;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Questions about a loop whose iterations each read a small window of their neighbours. */
final class Windows {
    static final int LONGEST_STEP = 2;
    private static final int USUAL_ROW = 200;
    private static final int USUAL_WINDOW = 5;

    private Windows() {}

    /** The one parameter that says how many elements lie between two windows, if the results lie side by side. */
    static Optional<Symbol.Parameter> stepOf(Node.Loop loop) {
        List<Symbol> steps = Trees.all(loop.body(), Node.Loop.class).stream()
                .flatMap(inner -> Trees.all(inner.body(), Node.Load.class).stream()
                        .map(Node.Load::access)
                        .filter(access -> access.isConsecutiveIn(inner)))
                .flatMap(
                        access -> access
                                .offset()
                                .stride(loop.counter())
                                .flatMap(
                                        stride -> stride.floorDiv(access.size()).asSymbol())
                                .stream())
                .distinct()
                .toList();
        // One that is also the length of a loop is the pitch of a matrix.
        return steps.size() == 1
                        && steps.get(0) instanceof Symbol.Parameter step
                        && Trees.all(List.of(loop), Node.Loop.class).stream()
                                .noneMatch(each -> each.boundsMention(step))
                        && Trees.all(loop.body(), Node.Store.class).stream()
                                .allMatch(store -> store.access().isConsecutiveIn(loop))
                ? Optional.of(step)
                : Optional.empty();
    }

    /** The parameters that say how many elements an innermost loop steps over, unless they are the pitch of a matrix. */
    static List<Symbol.Parameter> stridesOf(Node.Loop loop, Facts facts) {
        return Trees.all(loop.body(), Node.Memory.class).stream()
                .map(Node.Memory::access)
                .filter(access -> facts.ranges().stream()
                        .noneMatch(outer -> access.offset()
                                .stride(outer.counter())
                                .filter(step -> step.is(access.size()))
                                .isPresent()))
                .flatMap(
                        access -> access
                                .offset()
                                .stride(loop.counter())
                                .flatMap(
                                        stride -> stride.floorDiv(access.size()).asSymbol())
                                .stream())
                .flatMap(symbol -> symbol instanceof Symbol.Parameter stride
                                && !stride.equals(Rows.PITCH)
                                && !facts.refutes(Condition.equal(Polynomial.of(stride), Polynomial.ONE))
                        ? Stream.of(stride)
                        : Stream.empty())
                .filter(stride -> !loop.upper().factors().contains(stride)
                        && facts.ranges().stream()
                                .noneMatch(outer -> outer.upper().mentions(stride)))
                .distinct()
                .toList();
    }

    /** Whether an inner loop reads along the same row as the loop does, and each iteration stores beside the last. */
    static boolean slide(Node.Loop loop) {
        return storesSideBySide(loop)
                && Trees.all(loop.body(), Node.Loop.class).stream()
                        .anyMatch(inner -> Trees.all(inner.body(), Node.Load.class).stream()
                                .anyMatch(load -> slides(load.access().offset(), loop, inner)));
    }

    /** Elements, or short records such as the channels of a pixel. */
    static boolean storesSideBySide(Node.Loop loop) {
        return Trees.all(loop.body(), Node.Store.class).stream()
                .map(Node.Store::access)
                .anyMatch(access -> access.offset()
                        .stride(loop.counter())
                        .map(step -> Math.abs(step.asLong().orElse(0)))
                        .filter(bytes -> bytes > 0 && bytes <= (long) Segment.MOST_SHUFFLED * access.size())
                        .isPresent());
    }

    /** Also under a clamp, and with the window mirrored. */
    private static boolean slides(Polynomial offset, Node.Loop loop, Node.Loop inner) {
        return offset.stride(loop.counter())
                        .filter(step -> step.isConstant() && !step.isZero())
                        .flatMap(step -> offset.stride(inner.counter())
                                .filter(own -> own.equals(step) || own.equals(step.negated())))
                        .isPresent()
                || offset.factors().stream()
                        .flatMap(factor -> factor.arguments().stream())
                        .anyMatch(argument -> slides(argument, loop, inner));
    }

    /** Long rows, and short loops inside them. */
    static Scenario usualSizes(Schedule row) {
        Scenario scenario = Scenario.LARGE.withSizes(USUAL_ROW).withDensity(1);
        List<Node.Loop> inner = Trees.all(row.loop().body(), Node.Loop.class);
        for (Dimension each : row.analyses().costs().dimensionsOf(row.place().nest())) {
            if (!row.loop().boundsMention(each.symbol())
                    && inner.stream().anyMatch(loop -> loop.boundsMention(each.symbol()))) {
                scenario = scenario.with(each, USUAL_WINDOW);
            }
        }
        return scenario;
    }
}
