package dev.loopwright.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.loopwright.testtools.NeedsLlvm;
import dev.loopwright.testtools.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FeaturesTest {
    private static final Path PROBES = Path.of("src/main/resources/dev/loopwright/loader");

    @TempDir
    Path folder;

    @Test
    void registersThatTheSystemDoesNotSaveCannotBeUsed() {
        Features.Cpuid everything = (leaf, subleaf, register) -> register == 0 ? leaf + 64 : -1;

        assertThat(Features.x86(everything, 0x3)).containsEntry("bmi2", true).containsEntry("avx2", false);
        assertThat(Features.x86(everything, 0x7)).containsEntry("avx2", true).containsEntry("avx512f", false);
        assertThat(Features.x86(everything, 0xe7)).containsEntry("avx512f", true);
    }

    @Test
    void aLeafPastTheLastSaysNothing() {
        assertThat(Features.x86((leaf, subleaf, register) -> leaf == 0 ? 5 : -1, -1))
                .containsEntry("avx", true)
                .containsEntry("avx2", false);
    }

    @Test
    void vectorExtensionsNeedVectorsThatAreSwitchedOn() {
        assertThat(Features.riscv(-1, 0)).containsAllEntriesOf(Map.of("zba", true, "v", false, "zvfh", false));
        assertThat(Features.riscv(0, 256))
                .containsAllEntriesOf(Map.of("v", true, "zvl256b", true, "zvl512b", false, "zba", false));
    }

    @Test
    @NeedsLlvm
    void clangSeesTheSameInThisProcessor() {
        Machine machine = Machine.current();
        assumeTrue(machine.arch.equals("x86_64"));
        String call = Tools.run("sh", "-c", Tools.CLANG + " -march=native -x c -c - -### 2>&1");

        Features.of(machine.system, machine.arch)
                .forEach((name, has) ->
                        assertThat(call.contains("\"+" + name + "\"")).as(name).isEqualTo(has));
    }

    @Test
    @NeedsLlvm
    void theProbesAreThoseOfTheirSource() throws IOException {
        Tools.run("src/main/probe/build", folder);

        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder(PROBES.toFile().list());
        for (String name : folder.toFile().list()) {
            assertThat(codeOf(folder.resolve(name))).contains("ret").isEqualTo(codeOf(PROBES.resolve(name)));
        }
    }

    @Test
    @NeedsLlvm
    void theProbeMeasuresRiscvVectors() throws IOException {
        Path main = Files.writeString(folder.resolve("main.c"), """
                #include <stdio.h>
                long Java_dev_loopwright_loader_Probe_extensions();
                int Java_dev_loopwright_loader_Probe_vectorBits();
                int main(void) {
                  printf("%d %d", Java_dev_loopwright_loader_Probe_extensions() >= 0, Java_dev_loopwright_loader_Probe_vectorBits());
                }
                """);
        Path program = folder.resolve("main");
        Tools.run(
                Tools.CLANG,
                "--target=riscv64-linux-gnu",
                "-march=rv64gc",
                "-fuse-ld=" + Tools.LINKER,
                main,
                PROBES.resolve("probe-riscv64.so").toAbsolutePath(),
                "-o",
                program);

        assertThat(Tools.run(
                        "qemu-riscv64",
                        "-L",
                        "/usr/riscv64-linux-gnu",
                        "-cpu",
                        "rv64,v=true,vext_spec=v1.0,vlen=512",
                        program))
                .isEqualTo("1 512");
    }

    /** Other releases of the linker may lay the rest out differently. */
    private static String codeOf(Path library) {
        return Tools.run("llvm-objdump-22", "-d", "--mattr=+v", "--no-leading-addr", library)
                .replace(library.toString(), "");
    }
}
