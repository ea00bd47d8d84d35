package dev.loopwright.pass.vplan.steps;

import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.pass.vplan.plan.Action;
import dev.loopwright.pass.vplan.plan.Field;
import dev.loopwright.pass.vplan.plan.Frame;
import dev.loopwright.pass.vplan.plan.Gate;
import dev.loopwright.pass.vplan.plan.LoadUntilFault;
import dev.loopwright.pass.vplan.plan.Memory;
import dev.loopwright.pass.vplan.plan.Packed;
import dev.loopwright.pass.vplan.plan.Plan;
import dev.loopwright.pass.vplan.plan.Prices;
import dev.loopwright.pass.vplan.plan.Recipe;
import dev.loopwright.pass.vplan.plan.Segment;
import dev.loopwright.pass.vplan.plan.Uniform;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Joins strided accesses of neighbouring elements into segment accesses. */
public final class Segments {
    private static final int MOST_INTERLEAVED = 8;

    private static final int WIDEST_GROUP = 8;
    private static final Set<Integer> INTERLEAVINGS = Set.of(2, 3, 4, 5, 8);

    private final Plan plan;
    private final FactorRange factors;

    /** What the accesses of one segment share. */
    private record Family(Polynomial address, Type type, boolean stores, Polynomial stride) {}

    private Segments(Plan plan, FactorRange factors) {
        this.plan = plan;
        this.factors = factors;
    }

    public static void form(Plan plan, FactorRange factors) {
        new Segments(plan, factors).formIn(plan.body());
    }

    private void formIn(List<Recipe> block) {
        block.forEach(recipe -> recipe.bodies().forEach(this::formIn));
        Map<Family, List<Recipe>> families = new LinkedHashMap<>();
        for (Recipe recipe : block) {
            if (recipe.action() instanceof Memory memory
                    && recipe.mask().isEmpty()
                    && memory.stride().isPresent()
                    && recipe.frame() == Frame.FORWARD
                    && !memory.isConsecutiveIn(Frame.FORWARD)) {
                Access access = memory.access();
                if (Trees.scalarsIn(List.of(access.pointer())).isEmpty()
                        && access.offset().constantTerm().bitLength() < Integer.SIZE) {
                    families.computeIfAbsent(
                                    new Family(
                                            access.address().withoutConstant(),
                                            access.type(),
                                            memory.stores(),
                                            memory.stride().get()),
                                    unused -> new ArrayList<>())
                            .add(recipe);
                }
            }
        }
        families.forEach((family, members) -> {
            members.sort(Comparator.comparingLong(Segments::offsetOf));
            while (!members.isEmpty()) {
                Access first = memoryOf(members.get(0)).access();
                int fields = fieldsOf(family, first.size(), members);
                List<Recipe> group = members.stream()
                        .filter(member -> offsetOf(member) < offsetOf(members.get(0)) + (long) fields * first.size())
                        .toList();
                join(block, group, family, fields);
                members.removeAll(group);
            }
        });
    }

    /** A segment access splits records that follow each other; so do shuffles for short ones, and they transpose rows at any distance. */
    private int fieldsOf(Family family, int size, List<Recipe> members) {
        if (factors.factors().get(0).unit().has(VectorUnit.Ability.SEGMENT_ACCESS)) {
            long stride = family.stride.asLong().orElse(0);
            return stride > 0 && stride % size == 0 && stride / size <= MOST_INTERLEAVED ? (int) (stride / size) : 1;
        }
        long record = family.stride.asLong().orElse(0) / size;
        long reach = offsetOf(members.get(members.size() - 1)) - offsetOf(members.get(0));
        if (family.stride.is(record * size)
                && record > 1
                && record <= Segment.MOST_SHUFFLED
                && (record == 2 || reach == (record - 1) * size)) {
            return (int) record;
        }
        Set<Long> offsets = members.stream()
                .map(member -> offsetOf(member) - offsetOf(members.get(0)))
                .collect(Collectors.toSet());
        long run = family.stores
                ? LongStream.range(0, MOST_INTERLEAVED)
                        .takeWhile(field -> offsets.contains(field * size))
                        .count()
                : offsets.stream()
                        .filter(offset -> offset < (long) MOST_INTERLEAVED * size)
                        .count();
        return (int) Math.min(
                Long.highestOneBit(run), Math.max(2, factors.factors().get(0).factor()));
    }

    private void join(List<Recipe> block, List<Recipe> group, Family family, int fields) {
        Access first = memoryOf(group.get(0)).access();
        List<Long> offsets = group.stream()
                .map(member -> offsetOf(member) - offsetOf(group.get(0)))
                .toList();
        long last = offsets.get(offsets.size() - 1);
        boolean lastUnused = fields == 2 && last == 0 && !family.stores;
        boolean covered = family.stores
                ? offsets.size() == fields && Set.copyOf(offsets).size() == fields
                : lastUnused || last == (long) (fields - 1) * first.size();
        boolean skipsFields = Set.copyOf(offsets).size() < fields;
        if (!INTERLEAVINGS.contains(fields)
                || !covered
                || (skipsFields && !factors.factors().get(0).target().mayReadUnusedBytes())
                || offsets.stream().anyMatch(offset -> offset % first.size() != 0)
                || first.type().equals(Type.PTR)
                || !canGather(block, group, family.stores)) {
            return;
        }
        Segment segment = new Segment(first, family.stores, fields, family.stride, lastUnused);
        List<Recipe> stored =
                family.stores ? group.stream().map(member -> member.input(0)).toList() : List.of();
        Recipe joined =
                new Recipe(segment, group.get(0).element(), stored, group.get(0).origin());
        if (!factors.decide(prices -> fitsRegisters(segment, prices)
                && segment.cycles(joined, prices)
                        < group.stream()
                                .mapToDouble(member -> member.action().cycles(member, prices))
                                .sum())) {
            return;
        }
        IntStream places = group.stream().mapToInt(block::indexOf);
        block.add(family.stores ? places.max().orElseThrow() : places.min().orElseThrow(), joined);
        for (int i = 0; i < group.size() && !family.stores; i++) {
            Recipe field = new Recipe(
                    new Field((int) (offsets.get(i) / first.size())),
                    first.type(),
                    List.of(joined),
                    group.get(i).origin());
            block.add(block.indexOf(joined) + 1, field);
            plan.replaceUses(group.get(i), field);
        }
        block.removeAll(group);
    }

    private static boolean fitsRegisters(Segment segment, Prices prices) {
        return prices.unit().has(VectorUnit.Ability.SEGMENT_ACCESS)
                ? (long) segment.fields() * segment.access().type().bits() * prices.factor()
                        <= WIDEST_GROUP * Prices.SCALABLE_UNIT_BITS
                : prices.factor() >= segment.fields();
    }

    /** Whether the members can meet without passing an access that may touch the same bytes. */
    private static boolean canGather(List<Recipe> block, List<Recipe> group, boolean stores) {
        int from = group.stream().mapToInt(block::indexOf).min().orElseThrow();
        int to = group.stream().mapToInt(block::indexOf).max().orElseThrow();
        return group.stream().allMatch(member -> memoryOf(member).alone())
                || Plan.flatten(block.subList(from, to)).stream()
                        .filter(recipe -> !group.contains(recipe))
                        .noneMatch(recipe -> conflicts(recipe.action(), stores));
    }

    private static boolean conflicts(Action between, boolean stores) {
        if (between instanceof Memory memory) {
            return !memory.alone() && (stores || memory.stores());
        }
        return between instanceof Segment
                || between instanceof Gate
                || between instanceof Packed
                || between instanceof LoadUntilFault
                || (stores && between instanceof Uniform uniform && uniform.node() instanceof Node.Load);
    }

    private static Memory memoryOf(Recipe recipe) {
        return (Memory) recipe.action();
    }

    private static long offsetOf(Recipe recipe) {
        return memoryOf(recipe).access().offset().constantTerm().longValue();
    }
}
