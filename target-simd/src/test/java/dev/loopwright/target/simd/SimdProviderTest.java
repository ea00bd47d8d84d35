package dev.loopwright.target.simd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.TargetDescription;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.ir.Attributes;
import dev.loopwright.ir.Type;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimdProviderTest {
    @ParameterizedTest
    @CsvSource({
        "x86_64, x86-64, +sse2, 128, 16, false",
        "x86_64, x86-64, +avx2, 256, 16, true",
        "x86_64, x86-64, +avx512bw +avx512vl, 512, 32, true",
        "x86_64, x86-64-v3, +cx8, 256, 16, true",
        "x86_64, znver4, +cx8, 512, 32, true",
        "x86_64, znver4, -avx512f, 256, 16, true",
        "x86_64, haswell, -sse4.2, 128, 16, false",
        "x86_64, x86-64, +fma, 256, 16, true",
        "aarch64, generic, +neon, 128, 32, false",
        "aarch64, generic, +v8a, 128, 32, false"
    })
    void theProcessorAndTheFeaturesDecideTheRegisters(
            String triple, String cpu, String features, int bits, int registers, boolean masks) {
        VectorUnit unit = target(triple, cpu, features, Map.of()).vectors().orElseThrow();
        assertThat(List.of(unit.registerBits(), unit.registers(), unit.masks(Type.FLOAT)))
                .isEqualTo(List.of(bits, registers, masks));
    }

    @ParameterizedTest
    @CsvSource({"x86_64, x86-64-v3, -sse", "aarch64, generic, +v8a -neon", "aarch64, generic, +neon -fp-armv8"})
    void aFeatureThatIsOffTakesThoseAboveItAlong(String triple, String cpu, String features) {
        assertThat(target(triple, cpu, features, Map.of()).vectors()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"none, 0, 512, 4", "512, 0, 512, 4", "256, 0, 256, 4", "256, 512, 256, 1", "128, 0, 128, 1"})
    void noValueIsWiderThanTheBackendWouldSplitToThePreferredWidth(
            String preferred, String legal, int bits, int group) {
        VectorUnit unit = target(
                        "x86_64",
                        "x86-64-v4",
                        "+cx8",
                        Map.of("prefer-vector-width", preferred, "min-legal-vector-width", legal))
                .vectors()
                .orElseThrow();
        assertThat(List.of(unit.registerBits(), unit.largestGroup())).containsExactly(bits, group);
    }

    private static Target target(String triple, String cpu, String features, Map<String, String> attributes) {
        return SimdModule.target()
                .targetFor(new TargetDescription(
                        triple,
                        cpu,
                        cpu,
                        List.of(features.split(" ")),
                        new Attributes(attributes),
                        OptionalInt.empty()))
                .orElseThrow();
    }
}
