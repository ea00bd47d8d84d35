package dev.loopwright.pipeline.random;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Orders of passes for the differential tests. */
final class Orders {
    static final List<String> DEFAULT =
            List.of("distribute", "interchange", "skew", "fuse", "flatten", "tile", "vplan");

    private static final List<String> VPLANS = List.of(
            "vplan",
            "vplan",
            "vplan",
            "vplan<no-eliminate-reverses>",
            "vplan<no-reverse-by-stride;no-eliminate-splices>",
            "vplan<tail-folding=mask>");

    private Orders() {}

    /** Mostly shuffled and with one pass twice, and at times with a step of {@code vplan} switched off. */
    static List<String> random(SplittableRandom random) {
        List<String> passes = new ArrayList<>(DEFAULT);
        if (random.nextInt(3) > 0) {
            passes.add(DEFAULT.get(random.nextInt(DEFAULT.size())));
            Collections.shuffle(passes, new Random(random.nextLong()));
        }
        String vplan = VPLANS.get(random.nextInt(VPLANS.size()));
        passes.replaceAll(pass -> pass.equals("vplan") ? vplan : pass);
        return passes;
    }
}
