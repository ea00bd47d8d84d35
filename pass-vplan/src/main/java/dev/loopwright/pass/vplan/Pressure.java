package dev.loopwright.pass.vplan;

import dev.loopwright.analysis.cost.Registers;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.pass.vplan.plan.Action;
import dev.loopwright.pass.vplan.plan.Divide;
import dev.loopwright.pass.vplan.plan.Plan;
import dev.loopwright.pass.vplan.plan.Prices;
import dev.loopwright.pass.vplan.plan.Ramp;
import dev.loopwright.pass.vplan.plan.Read;
import dev.loopwright.pass.vplan.plan.Recipe;
import dev.loopwright.pass.vplan.plan.Splat;
import dev.loopwright.pass.vplan.plan.Tail;
import dev.loopwright.pass.vplan.plan.Uniform;
import dev.loopwright.pass.vplan.plan.Widen;
import dev.loopwright.pass.vplan.plan.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Estimates the vector registers that a plan needs at its fullest point. */
final class Pressure {
    /** Something in registers from the step that makes it to the last that needs it. */
    private static final class Span {
        final int registers;
        final int from;
        int to;

        Span(int registers, int from) {
            this.registers = registers;
            this.from = from;
            this.to = from;
        }
    }

    private final Prices prices;
    private final List<Recipe> recipes;
    private final Map<Object, Span> spans = new HashMap<>();
    /** The first and last step of each loop in the plan. */
    private final List<int[]> loops = new ArrayList<>();

    private Pressure(Plan plan, Prices prices) {
        this.prices = prices;
        this.recipes = plan.all();
        for (int step = 0; step < recipes.size(); step++) {
            visit(recipes.get(step), step);
        }
    }

    /** The registers by which the plan overflows the target's; 0 if it fits. */
    static int excess(Plan plan, Prices prices) {
        Pressure pressure = new Pressure(plan, prices);
        int group = pressure.spans.values().stream()
                .mapToInt(span -> span.registers)
                .max()
                .orElse(1);
        boolean masked = plan.tail() == Tail.MASK
                || pressure.recipes.stream().anyMatch(recipe -> recipe.element().equals(Type.I1));
        int available = prices.unit().has(VectorUnit.Ability.REGISTER_GROUPS)
                ? Registers.values(prices.unit(), group, masked) * group
                : prices.unit().registers();
        return Math.max(
                0,
                IntStream.range(0, pressure.recipes.size())
                                .map(pressure::at)
                                .max()
                                .orElse(0)
                        - available);
    }

    private void visit(Recipe recipe, int step) {
        Action action = recipe.action();
        if (action instanceof Uniform uniform && uniform.node() instanceof Node.Loop) {
            loops.add(new int[] {
                step, step + Plan.flatten(recipe.bodies().get(0)).size()
            });
        }
        for (Recipe operand : recipe.operands()) {
            if (operand.action() instanceof Splat splat) {
                holdSplat(operand, splat, recipe, step);
            } else {
                use(operand.action() instanceof Read read ? read.cell() : operand, step);
            }
        }
        if (action instanceof Read read) {
            if (read.accumulates()) {
                wholeLoop(read.cell(), read.cell().element());
            }
            use(read.cell(), step);
        } else if (action instanceof Write write) {
            spans.putIfAbsent(
                    write.cell(), new Span(prices.registers(write.cell().element()), step));
            use(write.cell(), step);
            // The value is computed into the cell's own register.
            spans.remove(recipe.input(0));
        } else if (!recipe.element().equals(Type.VOID) && !(action instanceof Splat)) {
            spans.put(recipe, new Span(prices.registers(recipe.element()), step));
            if (action instanceof Ramp) {
                wholeLoop(recipe.element(), recipe.element());
            }
        }
    }

    /** Without register groups, a splat is one register, however wide the vector. */
    private void holdSplat(Recipe operand, Splat splat, Recipe user, int step) {
        VectorUnit unit = prices.unit();
        boolean folded = user.action() instanceof Write
                || (unit.has(VectorUnit.Ability.SCALAR_OPERAND)
                        && (user.action() instanceof Widen || user.action() instanceof Divide)
                        && user.inputs().stream()
                                .filter(input -> input.action() instanceof Splat)
                                .findFirst()
                                .orElseThrow()
                                .equals(operand));
        if (!folded) {
            boolean invariant = splat.value() instanceof Operand.Invariant;
            spans.putIfAbsent(
                    operand,
                    new Span(
                            unit.has(VectorUnit.Ability.REGISTER_GROUPS) ? prices.registers(operand.element()) : 1,
                            invariant ? -1 : step - 1));
            use(operand, invariant ? recipes.size() : step);
        }
    }

    private void wholeLoop(Object key, Type element) {
        spans.putIfAbsent(key, new Span(prices.registers(element), -1));
        use(key, recipes.size());
    }

    private void use(Object key, int step) {
        Span span = spans.get(key);
        if (span != null) {
            span.to = Math.max(span.to, step);
            loops.stream()
                    .filter(loop -> span.from < loop[0] && step <= loop[1])
                    .forEach(loop -> span.to = Math.max(span.to, loop[1] + 1));
        }
    }

    /** A result can take the register of an operand that dies, unless lanes move or change their width. */
    private int at(int step) {
        Recipe recipe = recipes.get(step);
        boolean inPlace = recipe.action() instanceof Widen
                && recipe.inputs().stream()
                        .allMatch(input ->
                                input.element().bits() == recipe.element().bits()
                                        || input.element().equals(Type.I1));
        return spans.values().stream()
                .filter(span -> span.from <= step && (inPlace ? step < span.to : step <= span.to))
                .mapToInt(span -> span.registers)
                .sum();
    }
}
