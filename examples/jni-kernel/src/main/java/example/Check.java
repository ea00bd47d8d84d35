package example;

import java.nio.FloatBuffer;

/** Holds the library that this machine gets against the same product in Java, bit for bit. */
public final class Check {
    private static final int SIZE = 83;

    private Check() {}

    public static void main(String[] arguments) {
        FloatBuffer out = Matrices.random(SIZE, 1);
        FloatBuffer left = Matrices.random(SIZE, 2);
        FloatBuffer right = Matrices.random(SIZE, 3);
        Matrices.Optimized library = new Matrices.Optimized();
        library.multiply(SIZE, out, left, right);
        for (int at = 0; at < SIZE * SIZE; at++) {
            float sum = 0;
            for (int k = 0; k < SIZE; k++) {
                sum += left.get(at / SIZE * SIZE + k) * right.get(k * SIZE + at % SIZE);
            }
            if (Float.compare(sum, out.get(at)) != 0) {
                throw new AssertionError("element " + at + " is " + out.get(at) + ", and not " + sum);
            }
        }
        System.out.println("The same bits as Java, with vectors of " + library.vectorBits() + " bits");
    }
}
