package dev.loopwright.target.simd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.analysis.target.TargetDescription;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.ir.Type;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimdProviderTest {
    @ParameterizedTest
    @CsvSource({
        "x86_64-linux-gnu, sse2, 128, 16, false",
        "x86_64-linux-gnu, sse2 avx avx2, 256, 16, true",
        "x86_64-linux-gnu, sse2 avx avx2 avx512f avx512bw avx512vl, 512, 32, true",
        "aarch64-linux-gnu, neon, 128, 32, false"
    })
    void featuresDecideTheRegisters(String triple, String features, int bits, int registers, boolean masks) {
        VectorUnit unit = SimdModule.target()
                .targetFor(new TargetDescription(triple, "", "", Set.of(features.split(" ")), OptionalInt.empty()))
                .orElseThrow()
                .vectors()
                .orElseThrow();

        assertThat(List.of(unit.registerBits(), unit.registers(), unit.masks(Type.FLOAT)))
                .isEqualTo(List.of(bits, registers, masks));
    }
}
