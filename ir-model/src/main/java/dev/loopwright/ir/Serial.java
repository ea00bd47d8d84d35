package dev.loopwright.ir;

import java.util.concurrent.atomic.AtomicLong;

/** Creation order, the only property that sorts objects with identity the same way in every run. */
public final class Serial {
    private static final AtomicLong NEXT = new AtomicLong();

    private Serial() {}

    public static long next() {
        return NEXT.incrementAndGet();
    }
}
