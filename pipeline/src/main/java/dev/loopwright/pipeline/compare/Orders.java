package dev.loopwright.pipeline.compare;

import dev.loopwright.engine.Stage;
import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.io.InputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The pass orders to compare. */
public final class Orders {
    public static final int MOST_PERMUTED = 6;

    private Orders() {}

    /**
     * The listed orders and then the permutations, each once.
     *
     * @param permuted the passes to permute, in the syntax of an order; blank for none
     */
    public static List<List<Stage>> of(Optimizer optimizer, List<String> listed, String permuted) {
        List<Stage> stages = optimizer.parseOrder(permuted, "permute");
        if (stages.size() > MOST_PERMUTED) {
            throw InputException.of("at most " + MOST_PERMUTED + " passes can be permuted, not " + stages.size());
        }
        Map<String, List<Stage>> orders = new LinkedHashMap<>();
        Stream.concat(
                        listed.stream().map(order -> optimizer.parseOrder(order, "order")),
                        stages.isEmpty() ? Stream.empty() : permutations(stages))
                .forEach(order -> orders.putIfAbsent(Stage.spell(order), order));
        if (orders.isEmpty()) {
            throw InputException.of("there is nothing to compare: give orders, or passes to permute");
        }
        return List.copyOf(orders.values());
    }

    private static Stream<List<Stage>> permutations(List<Stage> stages) {
        if (stages.isEmpty()) {
            return Stream.of(List.of());
        }
        return IntStream.range(0, stages.size()).boxed().flatMap(index -> {
            List<Stage> rest = new ArrayList<>(stages);
            Stage first = rest.remove((int) index);
            return permutations(rest)
                    .map(tail -> Stream.concat(Stream.of(first), tail.stream()).toList());
        });
    }
}
