package dev.loopwright.validator;

import java.util.Arrays;

/** Where a run stands: a position for each body around it, and an iteration or an arm for each construct. */
final class Clock {
    private long[] path = new long[32];
    private int depth;

    void enter(long step) {
        if (depth == path.length) {
            path = Arrays.copyOf(path, 2 * depth);
        }
        path[depth++] = step;
    }

    void leave() {
        depth--;
    }

    /** Times compare as words do in a dictionary. */
    long[] now() {
        return Arrays.copyOf(path, depth);
    }
}
