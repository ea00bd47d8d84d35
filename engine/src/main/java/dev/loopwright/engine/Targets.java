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
import java.util.Set;
import java.util.TreeSet;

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
                        .findFirst());
    }

    private TargetDescription describe(Attributes attributes) {
        String cpu = override.cpu().or(() -> attributes.get("target-cpu")).orElse("");
        String tune = override.tune()
                .or(override::cpu)
                .or(() -> attributes.get("tune-cpu"))
                .orElse(cpu);
        Set<String> features = new TreeSet<>();
        String listed = attributes.get("target-features").orElse("") + ","
                + override.features().orElse("");
        for (String feature : listed.split("\\s*,\\s*", -1)) {
            if (feature.startsWith("-")) {
                features.remove(feature.substring(1));
            } else if (!feature.isEmpty()) {
                features.add(feature.startsWith("+") ? feature.substring(1) : feature);
            }
        }
        return new TargetDescription(triple, cpu, tune, features, llvmRelease);
    }
}
