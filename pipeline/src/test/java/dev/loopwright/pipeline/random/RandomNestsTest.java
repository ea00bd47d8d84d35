package dev.loopwright.pipeline.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.pipeline.Kits;
import dev.loopwright.testkit.Arm;
import dev.loopwright.testkit.Execution;
import dev.loopwright.testkit.Form;
import dev.loopwright.testkit.Machine;
import dev.loopwright.testkit.Outcome;
import dev.loopwright.testtools.NeedsLlvm;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compiles and runs random nests with and without random passes. For a long run: -Dloopwright.nests=20000. */
class RandomNestsTest {
    private static final int NESTS_PER_FILE = 16;
    private static final List<String> PASSES =
            Stream.concat(Orders.DEFAULT.stream(), Stream.of("parallelize")).toList();
    private static final List<Machine> MACHINES = List.of(
            Machine.AVX2,
            Machine.RISCV,
            Machine.AVX512,
            Machine.HOST,
            Machine.AARCH64,
            Machine.AVX512,
            Machine.AVX2,
            Machine.I386,
            Machine.RISCV,
            Machine.ARMV7);

    private final Map<String, Integer> counts = new ConcurrentHashMap<>();

    @Test
    @NeedsLlvm
    void resultsNeverChange() {
        long seed = Long.getLong("loopwright.seed", 0);
        int files = Integer.getInteger("loopwright.nests", 224) / NESTS_PER_FILE;
        List<String> failures = LongStream.range(seed, seed + files)
                .parallel()
                .mapToObj(RandomNestsTest::experiment)
                .flatMap(experiment -> check(experiment).stream())
                .toList();
        PASSES.forEach(pass -> System.out.printf(
                "%s changed %.0f%% of the nests that it saw%n",
                pass, 100 * share("changed by " + pass, "seen by " + pass)));
        System.out.printf(
                "%.0f%% of %d nests changed; %.0f%% of their ordinary runs took the new code%n",
                100 * share("changed", "nests"), files * NESTS_PER_FILE, 100 * share("fast runs", "runs"));

        System.out.printf(
                "%d were left out, since plain clang -O3 gets them wrong%n",
                counts.getOrDefault("wrong in LLVM alone", 0));
        assertThat(failures).isEmpty();
        assertThat(share("changed", "nests")).isGreaterThan(0.5);
        assertThat(share("fast runs", "runs")).isGreaterThan(0.5);
        assertThat(PASSES)
                .allMatch(pass ->
                        counts.containsKey("changed by " + pass) || Integer.getInteger("loopwright.kind") != null);
    }

    @Test
    void shrinkingKeepsOnlyWhatFails() {
        List<RandomKernel> kernels =
                LongStream.range(0, 8).mapToObj(NestGenerator::kernel).toList();
        Experiment all = new Experiment(kernels, Machine.HOST, Form.O2, PASSES, true);

        Experiment least = all.shrink(each -> each.passes().contains("tile")
                && each.kernels().stream()
                        .anyMatch(kernel ->
                                kernel.name().equals("nest_5") && !kernel.body().isEmpty()));

        assertThat(least.passes()).containsExactly("tile");
        assertThat(least.kernels())
                .singleElement()
                .satisfies(kernel -> assertThat(kernel.body().get(0).body()).isEmpty());
    }

    private static Experiment experiment(long file) {
        SplittableRandom random = new SplittableRandom(file);
        List<String> passes = Orders.random(random);
        boolean threads = file % Integer.getInteger("loopwright.threadsEvery", 3) == 0;
        passes.addAll(threads ? List.of("parallelize<least-cycles=2000>") : List.of());
        List<RandomKernel> kernels = LongStream.range(0, NESTS_PER_FILE)
                .mapToObj(index -> NestGenerator.kernel(file * NESTS_PER_FILE + index))
                .toList();
        return new Experiment(
                kernels,
                MACHINES.get((int) (file % MACHINES.size())),
                List.of(Form.values()).get(random.nextInt(Form.values().length)),
                passes,
                random.nextBoolean());
    }

    private Optional<String> check(Experiment experiment) {
        try {
            count(experiment, experiment.run(Kits.WITH_THREADS));
            return Optional.empty();
        } catch (AssertionError | RuntimeException failure) {
            System.out.println(
                    "A file of nests from " + experiment.kernels().get(0).name() + " on failed: " + failure);
            Experiment ours = experiment.withoutLlvmsOwnFaults();
            if (!ours.equals(experiment)) {
                counts.merge(
                        "wrong in LLVM alone",
                        experiment.kernels().size() - ours.kernels().size(),
                        Integer::sum);
                return check(ours);
            }
            Experiment least = experiment.shrink(RandomNestsTest::showsOurFault);
            String report = "FAILED: " + failureOf(least).orElse(failure.toString()) + "\n" + least.describe();
            System.out.println(report);
            return Optional.of(report);
        }
    }

    private static boolean showsOurFault(Experiment experiment) {
        try {
            return failureOf(experiment).isPresent()
                    && experiment.withoutLlvmsOwnFaults().equals(experiment);
        } catch (AssertionError originalCrashes) {
            // Shrinking has taken away what ended a search.
            return false;
        }
    }

    private static Optional<String> failureOf(Experiment experiment) {
        try {
            experiment.run(Kits.WITH_THREADS);
            return Optional.empty();
        } catch (AssertionError | RuntimeException failure) {
            return Optional.of(failure
                    + (failure.getCause() == null
                            ? ""
                            : "\n"
                                    + Arrays.stream(failure.getCause().getStackTrace())
                                            .limit(6)
                                            .toList()));
        }
    }

    private void count(Experiment experiment, Outcome outcome) {
        Execution execution = outcome.run();
        for (RandomKernel kernel : experiment.kernels()) {
            Set<String> changers = outcome.nests().stream()
                    .filter(nest -> nest.function().equals(kernel.name()))
                    .flatMap(nest -> nest.changedBy().stream())
                    .collect(Collectors.toSet());
            add("nests");
            PASSES.forEach(pass -> add("seen by " + pass));
            changers.forEach(pass -> add("changed by " + pass));
            if (!changers.isEmpty()) {
                add("changed");
                experiment.sizes().stream().filter(kernel::isOrdinary).forEach(size -> {
                    add("runs");
                    add(execution.in(kernel.name()).at(size).ran(Arm.FALLBACK) ? "fallbacks" : "fast runs");
                });
            }
        }
    }

    private void add(String what) {
        counts.merge(what, 1, Integer::sum);
    }

    private double share(String part, String whole) {
        return (double) counts.getOrDefault(part, 0) / counts.getOrDefault(whole, 1);
    }
}
