package dev.loopwright.pass.tile;

import dev.loopwright.analysis.flow.Borders;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.transform.Advice;
import dev.loopwright.transform.Kernel;
import dev.loopwright.transform.Schedule;
import dev.loopwright.transform.Version;
import java.util.List;
import java.util.stream.Stream;

/**
 * Keeps one row of sums in registers where there is no grid of rows to tile, as in a filter. The operands are then
 * read in narrow strips, so this pays only if they come from the cache.
 *
 * <pre>
 * for (k) for (j) y[j] += h[k] * x[j + k];  =&gt;  for (lanes j) { s = y[j]; for (k) s += h[k] * x[j + k]; y[j] = s; }
 * </pre>
 */
record SingleRow(Settings settings, int cacheBytes) {

    /** The loop is that of the lanes, or a reduction with the lanes inside. */
    Verdict<Proposal> of(Schedule schedule) {
        Node.Loop loop = schedule.loop();
        boolean fillsOneRow = Trees.all(loop.body(), Node.Store.class).stream()
                .map(Node.Store::access)
                .allMatch(cell -> cell.isConsecutiveIn(loop) || !cell.offset().mentions(loop.counter()));
        return schedule.analyses()
                .target()
                .vectors()
                .filter(unit -> fillsOneRow)
                .flatMap(unit -> Lanes.gather(schedule).granted().map(lanes -> of(lanes, unit)))
                .orElse(Verdict.refuse(Lanes.NO_TILING));
    }

    private Verdict<Proposal> of(Schedule schedule, VectorUnit unit) {
        Node.Loop lanes = schedule.loop();
        Place place = schedule.place();
        Kernel kernel = Lanes.kernelOf(lanes);
        List<Node.Loop> steps = Trees.all(List.of(kernel.reduction()), Node.Loop.class);
        List<Access> operands = Trees.all(kernel.reduction().body(), Node.Load.class).stream()
                .map(Node.Load::access)
                .filter(access -> access.offset().mentions(lanes.counter()) || !access.isAffine())
                .distinct()
                .toList();
        List<Access> streamed = operands.stream()
                .filter(access -> steps.stream().noneMatch(access::isConsecutiveIn))
                .toList();
        boolean rectangular = steps.stream()
                .allMatch(inner -> Trees.scalarsIn(inner.operands()).isEmpty()
                        && !inner.boundsMention(lanes.counter())
                        && steps.stream().noneMatch(outer -> inner.boundsMention(outer.counter())));
        if (!rectangular
                || Borders.of(lanes, place.facts()).isPresent()
                || operands.isEmpty()
                || !operands.stream().allMatch(access -> access.isConsecutiveIn(lanes) && access.isAffine())) {
            return Verdict.refuse(Lanes.NO_TILING);
        } else if (!streamed.stream().allMatch(access -> isReused(access, lanes, place))) {
            return Verdict.refuse(
                    Message.named("WouldLose")
                            .text(
                                    "sums in registers would read the rows in narrow strips, which is estimated to be no faster unless they come from the cache"));
        }
        TileShape shape = TileShape.ofOneRow(kernel, unit, settings);
        // No panel fixes the width of one row, and the best register group is a matter of the plan's costs.
        Schedule row = Advice.width(
                schedule,
                lanes.counter(),
                unit.has(VectorUnit.Ability.REGISTER_GROUPS) ? settings.vectors() : shape.vectors());

        Polynomial bytes = steps.stream()
                .map(Node.Loop::trips)
                .reduce(lanes.trips(), Polynomial::times)
                .times(streamed.stream().mapToInt(Access::size).sum());
        return Version.onlyIf(
                        row, settings.ignoreCost() ? List.of() : List.of(Version.atLeast(bytes.negated(), -cacheBytes)))
                .map(cached -> new Proposal(cached, shape.remark()));
    }

    /** A loop around the nest shows only by its counter, which stands in other accesses as a parameter. */
    private static boolean isReused(Access access, Node.Loop lanes, Place place) {
        Polynomial start = access.address().substitute(lanes.counter(), lanes.lower());
        Stream<Symbol> outside = Trees.all(lanes.body(), Node.Store.class).stream()
                .flatMap(store -> store.access().address().symbols().stream())
                .filter(symbol -> symbol instanceof Symbol.Parameter parameter
                        && Stream.ofNullable(Instruction.defining(parameter.value()))
                                .anyMatch(Instruction::isPhi));
        return Stream.concat(place.facts().ranges().stream().map(Facts.Range::counter), outside)
                .anyMatch(counter -> !start.mentions(counter));
    }
}
