package dev.loopwright.engine;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds what a misspelled name was meant to be. */
public final class Spelling {
    private static final int COMPARED_LENGTH = 200;

    private Spelling() {}

    /** The first of the candidates that are the fewest edits away. */
    public static Optional<String> nearest(String name, Collection<String> candidates) {
        return candidates.stream()
                .min(Comparator.comparingInt(candidate -> distance(comparable(name), comparable(candidate))));
    }

    private static String comparable(String name) {
        return name.substring(0, Math.min(name.length(), COMPARED_LENGTH)).toLowerCase(Locale.ROOT);
    }

    /** Insertions and deletions only, so that a shortened name is near its full form. */
    private static int distance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int[] next = new int[row.length];
            next[0] = i + 1;
            for (int j = 0; j < to.length(); j++) {
                next[j + 1] = from.charAt(i) == to.charAt(j) ? row[j] : 1 + Math.min(row[j + 1], next[j]);
            }
            row = next;
        }
        return row[to.length()];
    }
}
