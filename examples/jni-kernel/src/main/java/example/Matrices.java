package example;

import dev.loopwright.loader.NativeLibrary;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Random;

/** Square matrices in direct buffers. */
public interface Matrices {
    void multiply(int n, FloatBuffer out, FloatBuffer left, FloatBuffer right);

    /** The library as Loopwright builds it. */
    final class Optimized implements Matrices {
        static {
            NativeLibrary.load(Optimized.class, "matrices");
        }

        @Override
        public native void multiply(int n, FloatBuffer out, FloatBuffer left, FloatBuffer right);

        /** Tells which of the builds was loaded. */
        public native int vectorBits();
    }

    /** The same source with no pass, for the same CPU: what clang -O3 makes of it. */
    final class Plain implements Matrices {
        static {
            NativeLibrary.load(Plain.class, "plain");
        }

        @Override
        public native void multiply(int n, FloatBuffer out, FloatBuffer left, FloatBuffer right);
    }

    /** With the pass that shares large products among all cores. */
    final class Threaded implements Matrices {
        static {
            NativeLibrary.load(Threaded.class, "threaded");
        }

        @Override
        public native void multiply(int n, FloatBuffer out, FloatBuffer left, FloatBuffer right);
    }

    static FloatBuffer random(int n, long seed) {
        Random random = new Random(seed);
        FloatBuffer matrix = ByteBuffer.allocateDirect(n * n * Float.BYTES)
                .order(ByteOrder.nativeOrder())
                .asFloatBuffer();
        while (matrix.hasRemaining()) {
            matrix.put(random.nextFloat());
        }
        return matrix.rewind();
    }
}
