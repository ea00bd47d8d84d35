package example;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Random;

/** Square matrices in direct buffers. */
public interface Matrices {
    void multiply(int n, FloatBuffer out, FloatBuffer left, FloatBuffer right);

    /** The library as Loopwright builds it. */
    final class Optimized implements Matrices {
        static {
            load("matrices");
        }

        @Override
        public native void multiply(int n, FloatBuffer out, FloatBuffer left, FloatBuffer right);
    }

    /** The same source with no pass, for the same CPU: what clang -O3 makes of it. */
    final class Plain implements Matrices {
        static {
            load("plain");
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

    private static void load(String library) {
        String architecture = System.getProperty("os.arch").replace("amd64", "x86_64");
        String file = System.mapLibraryName(library);
        try (InputStream packed = Matrices.class.getResourceAsStream("/native/" + architecture + "/" + file)) {
            Path unpacked = Files.createTempFile("matrices", file);
            unpacked.toFile().deleteOnExit();
            Files.copy(packed, unpacked, StandardCopyOption.REPLACE_EXISTING);
            System.load(unpacked.toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
