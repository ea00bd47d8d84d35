package dev.loopwright.analysis;

import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.ir.Attachments;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.ir.text.IrModule;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** Builds small trees by hand. */
public final class TestNests {
    public static final Origin NOWHERE = new Origin(new SourceLocation("none.c", 1, 1), Attachments.NONE);
    public static final Symbol.Buffer ARRAY = new Symbol.Buffer("array");

    private TestNests() {}

    public static Node.Loop loop(Symbol.Counter counter, Polynomial lower, Polynomial upper, Node... body) {
        return new Node.Loop(counter, lower, upper, List.of(body), LoopHints.NONE, NOWHERE);
    }

    public static Place top(Node.Loop loop) {
        return Place.top(new Nest(
                new Nest.Setting(NOWHERE.location(), List.of(), List.of(), List.of(), Map.of()),
                List.of(),
                List.of(loop)));
    }

    public static Analyses analyses(Target target) {
        return new Analyses(
                IrModule.read("none.ll", "define void @f() {\n  ret void\n}\n".getBytes(StandardCharsets.UTF_8))
                        .function("f"),
                target);
    }
}
