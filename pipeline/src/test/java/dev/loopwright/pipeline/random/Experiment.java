package dev.loopwright.pipeline.random;

import dev.loopwright.testkit.Form;
import dev.loopwright.testkit.Input;
import dev.loopwright.testkit.Machine;
import dev.loopwright.testkit.Outcome;
import dev.loopwright.testkit.TestKit;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Some kernels in one file, and one way to optimize them. */
record Experiment(List<RandomKernel> kernels, Machine machine, Form form, List<String> passes, boolean ignoreCost) {
    /** @throws AssertionError if the results differ */
    Outcome run(TestKit kit) {
        Outcome outcome = kit.optimize(input(), String.join(",", passes), ignoreCost);
        outcome.run();
        return outcome;
    }

    /** The real sizes are for the default cost model, and too slow under an emulator. */
    List<Integer> sizes() {
        return ignoreCost || machine == Machine.RISCV || machine == Machine.AARCH64
                ? RandomKernel.SIZES
                : RandomKernel.REAL_SIZES;
    }

    private Input input() {
        return RandomKernel.program(kernels, sizes()).compile(machine, form);
    }

    /** Without the kernels that plain {@code clang -O3} gets wrong already. */
    Experiment withoutLlvmsOwnFaults() {
        if (!input().isMiscompiledByLlvm()) {
            return this;
        }
        return withKernels(
                kernels.size() == 1
                        ? List.of()
                        : halves().flatMap(half -> half.withoutLlvmsOwnFaults().kernels.stream())
                                .toList());
    }

    private Stream<Experiment> halves() {
        int half = kernels.size() / 2;
        return Stream.of(kernels.subList(0, half), kernels.subList(half, kernels.size()))
                .map(this::withKernels);
    }

    /** The smallest experiment that still fails, as far as leaving out one part at a time finds it. */
    Experiment shrink(Predicate<Experiment> fails) {
        return smaller()
                .filter(fails)
                .findFirst()
                .map(next -> next.shrink(fails))
                .orElse(this);
    }

    private Stream<Experiment> smaller() {
        if (kernels.size() > 1) {
            return halves();
        }
        Stream<Experiment> fewerPasses = IntStream.range(0, passes.size())
                .mapToObj(index -> new Experiment(
                        kernels,
                        machine,
                        form,
                        Stream.concat(
                                        passes.stream().limit(index),
                                        passes.stream().skip(index + 1))
                                .toList(),
                        ignoreCost));
        List<Experiment> all = Stream.concat(
                        fewerPasses,
                        Statement.withOneLess(kernels.get(0).body())
                                .map(body -> withKernels(List.of(kernels.get(0).withBody(body)))))
                .toList();
        return all.stream();
    }

    private Experiment withKernels(List<RandomKernel> others) {
        return new Experiment(others, machine, form, passes, ignoreCost);
    }

    String describe() {
        return machine + " " + form + " --passes='" + String.join(",", passes) + "'"
                + (ignoreCost ? " --ignore-cost" : "") + "\n"
                + RandomKernel.program(kernels, sizes()).text();
    }
}
