package dev.loopwright.analysis.canon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loopwright.ir.Function;
import dev.loopwright.ir.cfg.FlowGraph;
import dev.loopwright.ir.cfg.LoopForest;
import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.text.IrModule;
import dev.loopwright.ir.text.Verifier;
import java.util.List;
import java.util.function.Consumer;

/** The function {@code @f} of some IR after one step, verified. The text is that of its body alone. */
record Rewritten(Function function, String text) {
    static Rewritten by(Consumer<Function> step, String ir) {
        IrModule module = IrModule.read("test.ll", ir.getBytes(UTF_8));
        Function function = module.function("f");
        step.accept(function);
        Verifier.verify(function);
        module.replace(function);
        String printed = new String(module.print(), UTF_8);
        int body = printed.indexOf("{\n", printed.indexOf("@f(")) + 2;
        return new Rewritten(function, printed.substring(body, printed.indexOf("\n}", body) + 1));
    }

    /** The instructions that hold some text. */
    List<String> lines(String part) {
        return text.lines()
                .map(String::strip)
                .filter(line -> line.contains(part))
                .toList();
    }

    NaturalLoop loop() {
        return new LoopForest(FlowGraph.of(function)).roots().get(0);
    }
}
