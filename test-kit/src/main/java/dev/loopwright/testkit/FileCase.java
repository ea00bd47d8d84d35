package dev.loopwright.testkit;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** A program whose comments say how to optimize it and what must come of that. */
final class FileCase {
    private final Program program;
    private final List<Directive> directives;

    FileCase(Program program) {
        this.program = program;
        this.directives = Directive.allIn(program.text());
    }

    Stream<DynamicTest> tests(TestKit kit) {
        List<Machine> machines = choices(directives, "TARGET", List.of(Machine.values()), List.of(Machine.HOST));
        List<Form> forms =
                program.isIr() ? List.of(Form.RAW) : choices(directives, "FORMS", List.of(Form.values()), Form.USUAL);
        return machines.stream()
                .flatMap(machine -> forms.stream().map(form -> {
                    String name = program.name() + " [" + (program.isIr() ? "" : form + ", ") + machine + "]";
                    return DynamicTest.dynamicTest(name, () -> {
                        try {
                            check(kit, machine, form);
                        } catch (AssertionError | RuntimeException e) {
                            // Surefire's summary shows a dynamic test by number only.
                            throw new AssertionError(name + ": " + e.getMessage(), e);
                        }
                    });
                }));
    }

    private void check(TestKit kit, Machine machine, Form form) {
        List<Directive> active = directives.stream()
                .filter(directive -> directive.holdsFor(machine, form))
                .toList();
        List<Integer> sizes = words(active, "SIZES").map(Integer::valueOf).toList();
        Input input = program.withFlags(named(active, "FLAGS")
                        .flatMap(flags -> Pattern.compile("\\s+").splitAsStream(flags.argument()))
                        .toList())
                .withSizes(sizes.isEmpty() ? program.sizes() : sizes)
                .compile(machine, form);
        List<String> orders = named(active, "PASSES").map(Directive::argument).toList();
        boolean runs =
                choices(active, "RUN", List.of("yes", "no"), List.of("yes")).contains("yes");
        for (String order : orders.isEmpty() ? List.of(kit.allPasses()) : orders) {
            for (boolean ignoreCost : costModes(active)) {
                Outcome outcome = kit.optimize(input, order, ignoreCost);
                if (TestKit.QUICK) {
                    continue;
                }
                try {
                    new Checks(input, outcome, execute(outcome, runs)).assertAll(active);
                } catch (AssertionError e) {
                    throw new AssertionError(
                            e.getMessage() + "\nwith --passes=" + order + (ignoreCost ? " --ignore-cost" : "") + "\n"
                                    + outcome,
                            e);
                }
            }
        }
    }

    private static Optional<Execution> execute(Outcome outcome, boolean runs) {
        if (runs) {
            return Optional.of(outcome.run());
        }
        Toolchain.verify(outcome.ir());
        return Optional.empty();
    }

    private static List<Boolean> costModes(List<Directive> active) {
        String mode = named(active, "IGNORE-COST")
                .map(directive ->
                        directive.choose(directive.argument(), List.of("", "true", "yes", "false", "no", "both")))
                .findFirst()
                .orElse("no");
        return mode.equals("both") ? List.of(false, true) : List.of(!mode.equals("no") && !mode.equals("false"));
    }

    private static <T> List<T> choices(List<Directive> from, String name, List<T> valid, List<T> otherwise) {
        List<T> chosen = named(from, name)
                .flatMap(directive ->
                        Directive.words(directive.argument()).stream().map(word -> directive.choose(word, valid)))
                .toList();
        return chosen.isEmpty() ? otherwise : chosen;
    }

    private static Stream<String> words(List<Directive> from, String name) {
        return named(from, name).flatMap(directive -> Directive.words(directive.argument()).stream());
    }

    private static Stream<Directive> named(List<Directive> from, String name) {
        return from.stream().filter(directive -> directive.name().equals(name));
    }
}
