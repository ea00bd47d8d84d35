package dev.loopwright.engine;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.TargetDescription;
import dev.loopwright.analysis.target.TargetProvider;
import dev.loopwright.ir.Attributes;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.text.IrModule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the target of each function of one file. */
final class Targets {
    private final List<TargetProvider> providers;
    private final String triple;
    private final OptionalInt llvmRelease;
    private final TargetOverride override;
    private final Map<TargetDescription, Optional<Target>> known = new HashMap<>();

    Targets(List<TargetProvider> providers, IrModule module, TargetOverride override) {
        this.providers = providers;
        this.triple = override.triple().orElse(module.triple());
        this.llvmRelease = module.llvmRelease();
        this.override = override;
    }

    String triple() {
        return triple;
    }

    Optional<Target> of(Function function) {
        return known.computeIfAbsent(
                describe(function.attributes()),
                description -> providers.stream()
                        .flatMap(provider -> provider.targetFor(description).stream())
                        .findFirst()
                        .map(target -> RestrictedTarget.of(target, description.attributes())));
    }

    private TargetDescription describe(Attributes attributes) {
        // The output keeps its attributes, so a processor from the config cannot add instructions.
        String cpu = attributes.get("target-cpu").orElse("");
        String tune = override.tune()
                .or(override::cpu)
                .or(() -> attributes.get("tune-cpu"))
                .orElse(cpu);
        List<String> features = Stream.of(attributes.get("target-features"), override.features())
                .flatMap(Optional::stream)
                .flatMap(Pattern.compile(",")::splitAsStream)
                .map(String::strip)
                .filter(feature -> !feature.isEmpty())
                .map(feature -> feature.startsWith("-") || feature.startsWith("+") ? feature : "+" + feature)
                .toList();
        return new TargetDescription(triple, cpu, tune, features, attributes, llvmRelease);
    }
}
