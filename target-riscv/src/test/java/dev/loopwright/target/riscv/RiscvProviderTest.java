package dev.loopwright.target.riscv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.TargetDescription;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.ir.Type;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RiscvProviderTest {
    @Test
    void featuresDecideTheElements() {
        assertThat(unit("", "m", "d")).isEmpty();
        assertThat(unit("", "zve32x", "zvl32b")).isEmpty();
        assertThat(Stream.of(Type.I32, Type.FLOAT, Type.I64, Type.DOUBLE)
                        .filter(unit("", "zve32f", "zvl128b").orElseThrow()::supports))
                .containsExactly(Type.I32, Type.FLOAT);
        assertThat(unit("", "v").orElseThrow().supports(Type.DOUBLE)).isTrue();
    }

    @Test
    void theCoreAndTheFeaturesDecideTheWidth() {
        assertThat(Stream.of(
                                unit("", "v"),
                                unit("spacemit-x60", "v"),
                                unit("sifive-x280", "v"),
                                unit("", "v", "zvl1024b"))
                        .map(unit -> unit.orElseThrow().registerBits()))
                .containsExactly(128, 256, 512, 1024);
    }

    @Test
    void otherArchitecturesAreNotOurs() {
        assertThat(RiscvModule.target()
                        .targetFor(new TargetDescription("x86_64-linux-gnu", "", "", Set.of("v"), OptionalInt.empty())))
                .isEmpty();
    }

    @Test
    void anOlderLlvmGetsNoVectorsAndIsToldWhy() {
        assertThat(writtenBy(19).vectors()).isEmpty();
        assertThat(writtenBy(19)
                        .vectorsWithheld()
                        .map(reason -> reason.message().name()))
                .contains("LlvmTooOld");
        assertThat(writtenBy(22).vectors()).isPresent();
    }

    private static Target writtenBy(int release) {
        return RiscvModule.target()
                .targetFor(new TargetDescription(
                        "riscv64-linux-gnu", "", "", Set.of("v", "zve32x"), OptionalInt.of(release)))
                .orElseThrow();
    }

    private static Optional<VectorUnit> unit(String tune, String... features) {
        return RiscvModule.target()
                .targetFor(new TargetDescription("riscv64-linux-gnu", "", tune, Set.of(features), OptionalInt.empty()))
                .orElseThrow()
                .vectors();
    }
}
