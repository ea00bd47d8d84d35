package dev.loopwright.pass.vplan.plan;

import dev.loopwright.ir.Type;
import dev.loopwright.ir.symbolic.Notation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Prints a plan, one recipe to a line. */
public final class PlanPrinter {
    private final Notation notation = new Notation();
    private final Map<Recipe, String> names = new HashMap<>();
    private final List<String> lines = new ArrayList<>();

    private PlanPrinter() {}

    public static String print(Plan plan) {
        PlanPrinter printer = new PlanPrinter();
        plan.preheader().forEach(recipe -> printer.print(recipe, ""));
        String tail = plan.tail() == Tail.EVL ? "an explicit vector length" : "the header mask";
        printer.lines.add("vector loop " + printer.notation.of(plan.loop().counter()) + ", under " + tail + " {");
        plan.body().forEach(recipe -> printer.print(recipe, "  "));
        printer.lines.add("}");
        plan.results().forEach(result -> printer.lines.add(result.describe(printer.notation)));
        return String.join("\n", printer.lines);
    }

    private void print(Recipe recipe, String indent) {
        String target = recipe.element().equals(Type.VOID) ? "" : name(recipe) + ":" + recipe.element() + " = ";
        String what = recipe.action() instanceof Permute permute
                ? permute.from().permutationTo(recipe.frame())
                : recipe.action().describe(notation);
        String inputs = recipe.inputs().isEmpty()
                ? ""
                : recipe.inputs().stream().map(this::name).collect(Collectors.joining(", ", " ", ""));
        String mask = recipe.mask().map(lanes -> " if " + name(lanes)).orElse("");
        String frame = recipe.frame() == Frame.FORWARD
                ? ""
                : "  ; " + recipe.frame().name().toLowerCase(Locale.ROOT);
        lines.add(indent + target + what + inputs + mask + frame);
        for (int i = 0; i < recipe.bodies().size(); i++) {
            if (i > 0 && !recipe.bodies().get(i).isEmpty()) {
                lines.add(indent + "else");
            }
            recipe.bodies().get(i).forEach(inner -> print(inner, indent + "  "));
        }
    }

    private String name(Recipe recipe) {
        return names.computeIfAbsent(recipe, unused -> "v" + names.size());
    }
}
