package dev.loopwright.ir.nest.text;

import dev.loopwright.ir.Local;
import dev.loopwright.ir.nest.Nest;
import java.util.List;
import java.util.Set;

/**
 * Reads and writes trees as text that is close to C. {@code docs/writing-a-pass.md} has the syntax.
 *
 * <pre>{@code
 * nest (i32 n, float *a, float *restrict b) -> s
 * assume SIZE n >= 8;
 * float s = 0.0;
 * for (i = 0; i < n; i++) { b[i] = a[i] * 0.5; s = s +.reassoc a[i]; }
 * }</pre>
 */
public final class NestText {
    private NestText() {}

    /**
     * A nest, with what its header says beyond the tree.
     *
     * @param restricted the parameters that no other pointer overlaps
     */
    public record Parsed(Nest nest, List<Local> parameters, Set<Local> restricted) {
        /** Parses another nest. Its parameters are this one's where name and type agree, so the two can be compared. */
        public Nest sibling(String text) {
            return new NestParser(text, parameters).parse().nest();
        }
    }

    /** @throws NestSyntaxException if the text is malformed */
    public static Nest parse(String text) {
        return read(text).nest();
    }

    /** @throws NestSyntaxException if the text is malformed */
    public static Parsed read(String text) {
        return new NestParser(text, List.of()).parse();
    }

    /** Leaves out metadata, alignments, call attributes, footprints, the prologue and the code of vector loops. */
    public static String print(Nest nest) {
        return new NestPrinter(nest).print();
    }
}
