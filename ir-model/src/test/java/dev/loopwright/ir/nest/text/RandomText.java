package dev.loopwright.ir.nest.text;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;

/** Writes random nests that parse. In a template, each {@code #} and letter stands for a random part of one sort. */
final class RandomText {
    private static final Pattern HOLE = Pattern.compile("#(\\w)");
    private static final int DEEPEST = 5;

    private static final Map<String, List<String>> LEAVES = Map.of(
            "S", List.of("x = #F;", "k = #I;", "a[#P] = #F;", "b[#P] = #I;", "opaque @f(x, k);", "k = opaque @g();"),
            "P", List.of("n", "(unsigned)m", "i", "3", "k", "-2"),
            "F", List.of("x", "0.1", "-0.0", "1.0e30", "a[i]"),
            "I", List.of("k", "n", "7", "-1", "b[i]", "(i32)i"),
            "C", List.of("#P < #P", "#P == #P", "#P != #P", "outside(a - b, #P, #P)", "x > #F", "!ult(k, #I)"));

    private static final Map<String, List<String>> BRANCHES = Map.of(
            "S",
                    List.of(
                            "#S #S",
                            "if (#C) { #S } else { #S }",
                            "for (j$ = #P; j$ < #P; j$++) [tiled, lanes 2] { a[j$] = #F; #S }",
                            "vector for (j$ = 0; j$ < #P; j$++) { #S }",
                            "do { #S } while (x < #F);",
                            "version (ROW #P >= #P, SIZE n > 4) { #S } else { #S }",
                            "scratch (i32 *t$, 64, #P) { t$[#P] = #I; #S }"),
            "P", List.of("#P + #P", "(#P) * (#P)", "min(#P, #P)", "max(#P, #P)", "floordiv(#P, 4)", "#P - (#P)"),
            "F",
                    List.of(
                            "#F +.reassoc.nsz #F",
                            "x * (#F)",
                            "x - (#F)",
                            "fmuladd(#F, #F, x)",
                            "a[#P]",
                            "a[b[#P]]",
                            "sitofp<float>(k ^ (#I))",
                            "at<float>(b + #P)"),
            "I", List.of("k +.nsw (#I)", "(#I) << k", "smax(k, #I)", "select(x < #F, k, #I)", "b[#P]", "(i32)(#P)"),
            "C", List.of("#P >= #P", "b[#P] > #I"));

    private final Random random;

    RandomText(Random random) {
        this.random = random;
    }

    String nest() {
        return fill(
                "nest (i32 n, i64 m, float *a, i32 *b) -> x float x; i32 k = 0; for (i = 0; i < n; i++) { #S #S }", 0);
    }

    /** Names end in their depth, so that none is declared inside its own scope. */
    private String fill(String template, int depth) {
        return HOLE.matcher(template.replace("$", Integer.toString(depth)))
                .replaceAll(hole -> part(hole.group(1), depth + 1));
    }

    private String part(String sort, int depth) {
        List<String> choices = requireNonNull((random.nextInt(DEEPEST) < depth ? LEAVES : BRANCHES).get(sort));
        return fill(choices.get(random.nextInt(choices.size())), depth);
    }
}
