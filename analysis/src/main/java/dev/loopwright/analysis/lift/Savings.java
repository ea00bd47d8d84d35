package dev.loopwright.analysis.lift;

import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Marks the loops that lifting alone has made cheaper than LLVM will find them. */
record Savings(Region region) {
    /** @param reloads the loads that LLVM cannot move out of their loops */
    List<Node> mark(List<Node> nodes, List<Instruction> reloads) {
        List<Instruction> all = region.root.instructions();
        Set<Symbol> obscure =
                countersAround(Stream.concat(reloads.stream(), all.stream().filter(region.calls::contains))
                        .filter(each -> region.loopOf(each.block()).children().isEmpty()));
        Set<Scalar> computed = Trees.assigned(nodes);
        Set<Symbol> dividing = countersAround(
                all.stream().filter(each -> dividesCounters(each) && !computed.contains(region.scalar(each.value()))));
        return Trees.mapEachLoop(
                nodes,
                loop -> obscure.contains(loop.counter())
                        ? loop.with(LoopHints.Role.OBSCURE)
                        : dividing.contains(loop.counter()) && !divides(loop)
                                ? loop.with(LoopHints.Role.DIVIDED)
                                : loop);
    }

    private Set<Symbol> countersAround(Stream<Instruction> instructions) {
        return instructions
                .map(each -> region.counter(region.loopOf(each.block())))
                .collect(Collectors.toSet());
    }

    private boolean dividesCounters(Instruction it) {
        return it.operation() instanceof Operation.Simple simple
                && simple.opcode().isIntegerDivision()
                && it.operand(1) instanceof Local
                && region.loopOf(it.block()).defines(it.operand(0));
    }

    private static boolean divides(Node.Loop loop) {
        return Trees.symbolsIn(loop.body()).stream()
                .anyMatch(symbol ->
                        symbol instanceof Symbol.Ratio && Polynomial.of(symbol).mentions(loop.counter()));
    }
}
