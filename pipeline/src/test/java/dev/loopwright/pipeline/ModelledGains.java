package dev.loopwright.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loopwright.analysis.cost.CostModel;
import dev.loopwright.analysis.cost.Dimension;
import dev.loopwright.analysis.cost.Scenario;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.engine.Controls;
import dev.loopwright.engine.Engine;
import dev.loopwright.engine.Stage;
import dev.loopwright.engine.TargetOverride;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.pass.NestPass;
import dev.loopwright.pass.Options;
import dev.loopwright.pass.PassApi;
import dev.loopwright.pass.PassProvider;
import dev.loopwright.pass.distribute.DistributeModule;
import dev.loopwright.pass.flatten.FlattenModule;
import dev.loopwright.pass.fuse.FuseModule;
import dev.loopwright.pass.interchange.InterchangeModule;
import dev.loopwright.pass.skew.SkewModule;
import dev.loopwright.pass.tile.TileModule;
import dev.loopwright.pass.vplan.VplanModule;
import dev.loopwright.target.simd.SimdModule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * For the speed campaign. Optimizes each {@code STEM.ll} into {@code STEM.fast.ll}, and for each line of
 * {@code STEM.cases}, such as {@code kernel 0.5 n=8 m=100}, writes the gain that the price expects to {@code STEM.gains}.
 */
final class ModelledGains {
    private static final List<PassProvider> PASSES = List.of(
            DistributeModule.pass(),
            InterchangeModule.pass(),
            SkewModule.pass(),
            FuseModule.pass(),
            FlattenModule.pass(),
            TileModule.pass(),
            VplanModule.pass());

    private record Form(Nest nest, CostModel costs) {}

    /** Looks at each nest before and after the passes. */
    private record Onlooker(List<Form> seen) implements PassProvider {
        @Override
        public String name() {
            return "onlooker";
        }

        @Override
        public String version() {
            return "1";
        }

        @Override
        public String description() {
            return "Remembers each nest.";
        }

        @Override
        public int apiVersion() {
            return PassApi.VERSION;
        }

        @Override
        public NestPass create(Options options) {
            return (nest, context) -> {
                seen.add(new Form(nest, context.analyses().costs()));
                return nest;
            };
        }
    }

    private ModelledGains() {}

    public static void main(String[] stems) {
        Arrays.stream(stems).parallel().forEach(ModelledGains::optimize);
    }

    private static void optimize(String stem) {
        Map<String, List<Form>> forms = new HashMap<>();
        try {
            Engine.Result result = new Engine(List.of(SimdModule.target()))
                    .optimize(
                            stem,
                            Files.readAllBytes(Path.of(stem + ".ll")),
                            function -> {
                                PassProvider onlooker =
                                        new Onlooker(forms.computeIfAbsent(function, unused -> new ArrayList<>()));
                                return Stream.of(List.of(onlooker), PASSES, List.of(onlooker))
                                        .flatMap(List::stream)
                                        .map(Stage::of)
                                        .toList();
                            },
                            TargetOverride.NONE,
                            Controls.of(false, true));
            Files.write(Path.of(stem + ".fast.ll"), result.ir());
            Files.write(
                    Path.of(stem + ".gains"),
                    Files.readAllLines(Path.of(stem + ".cases")).stream()
                            .map(line -> List.of(line.split(" ", -1)))
                            .map(words -> gain(forms.get(words.get(0)), words))
                            .toList(),
                    UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The forms come in pairs. A function that LLVM has split into several nests is taken to run them all. */
    private static String gain(List<Form> forms, List<String> words) {
        double[] cycles = new double[2];
        for (int i = 0; i < forms.size(); i++) {
            cycles[i % 2] += cycles(forms.get(i), words);
        }
        boolean changed = IntStream.range(0, forms.size() / 2)
                .anyMatch(pair -> !forms.get(2 * pair)
                        .nest
                        .body()
                        .equals(forms.get(2 * pair + 1).nest.body()));
        return changed ? String.valueOf(cycles[0] / cycles[1]) : "unchanged";
    }

    private static double cycles(Form form, List<String> words) {
        Map<String, Long> values = words.stream()
                .skip(2)
                .map(word -> word.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> Long.valueOf(pair[1])));
        Scenario scenario = Scenario.LARGE.withDensity(Double.parseDouble(words.get(1)));
        for (Dimension dimension : form.costs.dimensionsOf(form.nest)) {
            Polynomial trips = dimension
                    .extent()
                    .substitute(symbol -> symbol instanceof Symbol.Parameter parameter
                                    && parameter.value() instanceof Local local
                                    && values.containsKey(local.name())
                            ? Polynomial.of(values.get(local.name()))
                            : Polynomial.of(symbol));
            scenario =
                    trips.isConstant() ? scenario.with(dimension, trips.asLong().orElseThrow()) : scenario;
        }
        return form.costs
                .price(form.nest.body(), Place.top(form.nest))
                .in(scenario)
                .cycles();
    }
}
