package dev.loopwright.ir.lower;

import dev.loopwright.ir.Function;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;

/** Below one attribute of a function the x86 back end halves wide vectors. Where it is absent, any width is legal. */
final class VectorWidth {
    private static final int WIDEST_REGISTER = 512;
    private static final String PREFERRED = "prefer-vector-width";
    private static final String LEGAL = "min-legal-vector-width";

    private final Function function;
    private int widest;

    VectorWidth(Function function) {
        this.function = function;
    }

    void note(Node.VectorLoop loop) {
        widest = Trees.assigned(loop.code()).stream()
                .mapToInt(scalar -> scalar.type() instanceof Type.Vector vector && !vector.scalable()
                        ? vector.lanes() * vector.bits()
                        : 0)
                .map(bits ->
                        Math.min(bits, function.attributes().number(PREFERRED).orElse(WIDEST_REGISTER)))
                .reduce(widest, Math::max);
    }

    /** LLVM would vectorize the original loops differently too, so a function whose new code has moved out keeps its own value. */
    void allow(boolean outlined) {
        if (function.attributes().number(LEGAL).orElse(widest) < widest) {
            int ofHelpers = Integer.parseInt(function.helperAttributes().getOrDefault(LEGAL, "0"));
            function.setHelperAttribute(LEGAL, Integer.toString(Math.max(widest, ofHelpers)));
            if (!outlined) {
                function.setAttribute(LEGAL, Integer.toString(widest));
            }
        }
    }
}
