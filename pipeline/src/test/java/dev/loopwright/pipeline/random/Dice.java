package dev.loopwright.pipeline.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The choices behind one kernel, and the arithmetic that suits its element type. */
final class Dice {
    private final Random random;
    private final String element;

    Dice(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        element = pick("float", "float", "double", "uint32_t", "uint32_t", "uint8_t", "uint64_t", "uint16_t");
    }

    String element() {
        return element;
    }

    boolean isFloating() {
        return !element.startsWith("uint");
    }

    int below(int limit) {
        return random.nextInt(limit);
    }

    boolean chance(int oneIn) {
        return below(oneIn) == 0;
    }

    String pick(String... choices) {
        return choices[below(choices.length)];
    }

    List<Statement> some(int most, Supplier<Statement> statement) {
        return Stream.generate(statement).limit(1 + below(most)).collect(Collectors.toCollection(ArrayList::new));
    }

    /** Floats stay positive. */
    String combine(String left, String right) {
        return isFloating()
                ? pick("%s * 0.5f + %s", "(%s + %s) * 0.25f", "%s / (%s + 1)").formatted(left, right)
                : pick("(%s + %s)", "(%s * 3u ^ %s)", "(1u * %s * %s)", "((%s + 2 * %s + 1) >> 2)", "(%s - %s)")
                        .formatted(left, right);
    }

    /** Holds for some of the driver's values. */
    String isLarge(String value) {
        return value + (isFloating() ? " > 1" : " & 4");
    }
}
