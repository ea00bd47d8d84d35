package dev.loopwright.pipeline.compare;

import dev.loopwright.engine.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The orders that lie one change away from another. */
final class Alternatives {
    /** For each pass, the values worth trying of the options that set sizes. */
    private static final Map<String, List<String>> SIZES = Map.of(
            "tile",
            List.of(
                    "rows=4",
                    "rows=8",
                    "rows=2",
                    "vectors=2",
                    "vectors=4",
                    "vectors=1",
                    "depth=64",
                    "depth=256",
                    "side=16",
                    "side=64"),
            "distribute",
            List.of("scratch-kib=4", "scratch-kib=64"));

    private Alternatives() {}

    /** From the boldest on: no pass at all, each left out, other sizes, and neighbours exchanged. */
    static List<List<Stage>> to(List<Stage> order) {
        List<List<Stage>> all = new ArrayList<>(List.of(List.of()));
        for (int index = order.size() - 1; index >= 0; index--) {
            List<Stage> fewer = new ArrayList<>(order);
            fewer.remove(index);
            all.add(fewer);
        }
        for (int index = order.size() - 1; index >= 0; index--) {
            for (String setting : SIZES.getOrDefault(order.get(index).name(), List.of())) {
                String[] parts = setting.split("=", 2);
                List<Stage> resized = new ArrayList<>(order);
                resized.set(index, order.get(index).with(parts[0], parts[1]));
                all.add(resized);
            }
        }
        for (int index = 1; index < order.size(); index++) {
            List<Stage> exchanged = new ArrayList<>(order);
            Collections.swap(exchanged, index - 1, index);
            all.add(exchanged);
        }
        return all;
    }
}
