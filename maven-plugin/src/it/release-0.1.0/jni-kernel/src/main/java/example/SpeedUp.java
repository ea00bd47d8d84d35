package example;

import java.nio.FloatBuffer;

/** Prints how much faster the optimized library is, as seen from Java. */
public final class SpeedUp {
    private static final int SIZE = 500;
    private static final int ROUNDS = 10;

    private SpeedUp() {}

    public static void main(String[] arguments) {
        double plain = bestMilliseconds(new Matrices.Plain());
        double optimized = bestMilliseconds(new Matrices.Optimized());
        System.out.printf("clang -O3: %.2f ms, with Loopwright: %.2f ms, %.1fx%n", plain, optimized, plain / optimized);
    }

    private static double bestMilliseconds(Matrices library) {
        FloatBuffer out = Matrices.random(SIZE, 1);
        FloatBuffer left = Matrices.random(SIZE, 2);
        FloatBuffer right = Matrices.random(SIZE, 3);
        long best = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            library.multiply(SIZE, out, left, right);
            best = Math.min(best, System.nanoTime() - start);
        }
        return best / 1e6;
    }
}
