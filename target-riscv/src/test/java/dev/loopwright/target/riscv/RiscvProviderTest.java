package dev.loopwright.target.riscv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.TargetDescription;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.ir.Attributes;
import dev.loopwright.ir.Type;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

    @ParameterizedTest
    @CsvSource({
        "sifive-p670, +m, 128",
        "sifive-x280, +m, 512",
        "generic-rv64, +rva23u64, 128",
        "generic-rv64, +zve64d, 128",
        "sifive-u74, +m, 0",
        "sifive-p670, -zve32x, 0",
        "generic-rv64, +v -zvl64b, 0"
    })
    void aProcessorOrAProfileImpliesItsExtensions(String cpu, String features, int bits) {
        Target target = RiscvModule.target()
                .targetFor(new TargetDescription(
                        "riscv64", cpu, "", List.of(features.split(" ")), Attributes.NONE, OptionalInt.empty()))
                .orElseThrow();
        assertThat(target.vectors().map(VectorUnit::registerBits).orElse(0)).isEqualTo(bits);
    }

    @Test
    void halvesFuseOnlyIfTheirScalarsDo() {
        Type half = new Type.Floating("half", 16);
        assertThat(unit("", "v", "zvfh").orElseThrow().fusesAsScalars(half)).isFalse();
        assertThat(unit("", "v", "zvfh", "zfh").orElseThrow().fusesAsScalars(half))
                .isTrue();
    }

    @Test
    void otherArchitecturesAreNotOurs() {
        assertThat(RiscvModule.target()
                        .targetFor(new TargetDescription(
                                "x86_64-linux-gnu", "", "", List.of("+v"), Attributes.NONE, OptionalInt.empty())))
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
                        "riscv64-linux-gnu", "", "", List.of("+v"), Attributes.NONE, OptionalInt.of(release)))
                .orElseThrow();
    }

    private static Optional<VectorUnit> unit(String tune, String... features) {
        return RiscvModule.target()
                .targetFor(new TargetDescription(
                        "riscv64-linux-gnu",
                        "",
                        tune,
                        Stream.of(features).map("+"::concat).toList(),
                        Attributes.NONE,
                        OptionalInt.empty()))
                .orElseThrow()
                .vectors();
    }
}
