package dev.loopwright.analysis;

import dev.loopwright.analysis.dependence.Footprints;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.ir.Attributes;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.nest.text.NestText;
import dev.loopwright.ir.text.IrModule;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A nest from its {@linkplain NestText text}, as if it had been lifted from a function. For tests that need no LLVM. */
public final class WrittenNest {
    private final NestText.Parsed parsed;
    private final Nest nest;
    private final Analyses analyses;

    private WrittenNest(NestText.Parsed parsed, Target target) {
        this.parsed = parsed;
        this.nest = withFootprints(parsed.nest());
        this.analyses = new Analyses(functionAround(parsed), target);
    }

    public static WrittenNest of(String text, Target target) {
        return new WrittenNest(NestText.read(text), target);
    }

    public Nest nest() {
        return nest;
    }

    /** They know which parameters are {@code restrict}. */
    public Analyses analyses() {
        return analyses;
    }

    public Place top() {
        return Place.top(nest);
    }

    /** The first loop in the text whose counter has the name. */
    public Node.Loop loop(String counter) {
        return Trees.all(nest.body(), Node.Loop.class).stream()
                .filter(loop -> loop.counter().name().equals(counter))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no loop over " + counter));
    }

    /** Another nest over the same parameters. */
    public Nest sibling(String text) {
        return withFootprints(parsed.sibling(text));
    }

    private static Nest withFootprints(Nest nest) {
        Nest.Setting bare = nest.setting();
        Nest.Setting setting = new Nest.Setting(
                bare.location(),
                bare.known(),
                bare.prologue(),
                bare.results(),
                Footprints.of(nest.body(), Facts.of(nest)));
        return new Nest(setting, nest.assumptions(), nest.body());
    }

    private static Function functionAround(NestText.Parsed parsed) {
        Function empty = IrModule.read(
                        "nest",
                        "target triple = \"x86_64-linux-gnu\"\ndefine void @nest() {\n  ret void\n}\n"
                                .getBytes(StandardCharsets.UTF_8))
                .function("nest");
        List<Attributes> attributes = parsed.parameters().stream()
                .map(each ->
                        parsed.restricted().contains(each) ? new Attributes(Map.of("noalias", "")) : Attributes.NONE)
                .toList();
        return new Function(
                new Function.Context("nest", empty.layout(), empty.metadata(), empty.globals()),
                new Function.Signature("nest", parsed.parameters(), attributes, Attributes.NONE, 1),
                empty.blocks(),
                Optional.empty());
    }
}
