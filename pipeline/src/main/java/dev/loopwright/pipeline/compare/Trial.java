package dev.loopwright.pipeline.compare;

import dev.loopwright.engine.Stage;
import dev.loopwright.pipeline.report.FileReport;
import java.util.List;
import java.util.OptionalDouble;

/**
 * What one order made of all the files.
 *
 * @param seconds the best measured time, if there was a benchmark
 */
public record Trial(List<Stage> order, List<FileReport> files, OptionalDouble seconds) {
    String name() {
        return order.isEmpty() ? "(none)" : Stage.spell(order);
    }

    /** The geometric mean, over the lifted nests, of the modelled cost after over that before. */
    double relativeCost() {
        return Math.exp(-files.stream()
                .flatMap(file -> file.nests().stream())
                .flatMap(nest -> nest.description().stream())
                .mapToDouble(nest -> Math.log(nest.gain()))
                .average()
                .orElse(0));
    }
}
