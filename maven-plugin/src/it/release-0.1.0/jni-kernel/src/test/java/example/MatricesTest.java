package example;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.nio.FloatBuffer;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MatricesTest {
    private static final long SMALL_STACK = 512 * 1024;

    @Test
    void givesTheSameBitsAsThePlainBuildOnASmallStack() throws Exception {
        for (int size : new int[] {0, 1, 7, 64, 203}) {
            FutureTask<int[]> optimized = new FutureTask<>(() -> product(new Matrices.Optimized(), size));
            new Thread(null, optimized, "small stack", SMALL_STACK).start();
            assertArrayEquals(product(new Matrices.Plain(), size), optimized.get());
        }
    }

    private static int[] product(Matrices library, int size) {
        FloatBuffer out = Matrices.random(size, 1);
        library.multiply(size, out, Matrices.random(size, 2), Matrices.random(size, 3));
        return IntStream.range(0, size * size)
                .map(index -> Float.floatToRawIntBits(out.get(index)))
                .toArray();
    }
}
