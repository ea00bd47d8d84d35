package dev.loopwright.pass.vplan.steps;

import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.pass.vplan.plan.Action;
import dev.loopwright.pass.vplan.plan.Cell;
import dev.loopwright.pass.vplan.plan.Memory;
import dev.loopwright.pass.vplan.plan.Packed;
import dev.loopwright.pass.vplan.plan.Plan;
import dev.loopwright.pass.vplan.plan.Read;
import dev.loopwright.pass.vplan.plan.Recipe;
import dev.loopwright.pass.vplan.plan.Segment;
import dev.loopwright.pass.vplan.plan.Write;
import java.util.Collections;
import java.util.List;

/** Keeps in a register the vector that one iteration stores and the next one loads. For a plan of whole fixed vectors. */
public final class Forwarding {
    private Forwarding() {}

    /** Returns whether there was any. */
    public static boolean apply(Plan plan, int lanes) {
        List<Recipe> stores =
                plan.all().stream().filter(recipe -> mayBeRead(recipe.action())).toList();
        boolean any = false;
        for (Recipe load : List.copyOf(plan.body())) {
            if (stores.size() == 1 && feeds(stores.get(0), load, plan, lanes)) {
                forward(stores.get(0), load, plan);
                any = true;
            }
        }
        return any;
    }

    private static boolean mayBeRead(Action action) {
        return (action instanceof Memory memory && memory.stores() && !memory.alone())
                || (action instanceof Segment segment && segment.stores())
                || (action instanceof Packed packed && packed.stores());
    }

    private static boolean feeds(Recipe store, Recipe load, Plan plan, int lanes) {
        Symbol counter = plan.loop().counter();
        return store.action() instanceof Memory written
                && load.action() instanceof Memory read
                && !read.stores()
                && store.mask().isEmpty()
                && load.mask().isEmpty()
                && store.frame() == load.frame()
                && plan.body().indexOf(load) < plan.body().indexOf(store)
                && read.stride().filter(step -> !step.isZero()).isPresent()
                && Collections.disjoint(
                        Trees.scalarsIn(List.of(read.access().pointer())),
                        Trees.assigned(plan.loop().body()))
                && read.access().type().equals(written.access().type())
                && read.access()
                        .address()
                        .substitute(counter, Polynomial.of(counter).plus(lanes))
                        .equals(written.access().address());
    }

    private static void forward(Recipe store, Recipe load, Plan plan) {
        Cell cell = new Cell("stored", load.element());
        Recipe read = new Recipe(new Read(cell, false), load.element(), List.of(), load.origin()).in(load.frame());
        plan.body().set(plan.body().indexOf(load), read);
        plan.replaceUses(load, read);
        plan.preheader().add(load);
        plan.preheader()
                .add(new Recipe(new Write(cell, false), Type.VOID, List.of(load), load.origin()).in(load.frame()));
        plan.body()
                .add(new Recipe(new Write(cell, false), Type.VOID, List.of(store.input(0)), store.origin())
                        .in(store.frame()));
    }
}
