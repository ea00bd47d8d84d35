package example;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.nio.FloatBuffer;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MatricesTest {
    private static final long SMALL_STACK = 512 * 1024;
    private static final int CALLERS = 8;

    @Test
    void givesTheSameBitsAsThePlainBuildOnASmallStack() throws Exception {
        for (int size : new int[] {0, 1, 7, 64, 203}) {
            FutureTask<int[]> optimized = new FutureTask<>(() -> product(new Matrices.Optimized(), size));
            new Thread(null, optimized, "small stack", SMALL_STACK).start();
            assertArrayEquals(product(new Matrices.Plain(), size), optimized.get());
        }
    }

    @Test
    void eightThreadsMayCallTheThreadedBuildAtOnce() throws Exception {
        int[] expected = product(new Matrices.Plain(), 411);
        CyclicBarrier together = new CyclicBarrier(CALLERS);
        Callable<int[]> caller = () -> {
            together.await();
            return product(new Matrices.Threaded(), 411);
        };
        ExecutorService pool = Executors.newFixedThreadPool(CALLERS);
        try {
            for (Future<int[]> result : pool.invokeAll(Collections.nCopies(5 * CALLERS, caller))) {
                assertArrayEquals(expected, result.get());
            }
        } finally {
            pool.shutdownNow();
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
