package dev.loopwright.testkit;

import dev.loopwright.testtools.Tools;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** What a program is compiled for, and run on. */
public enum Machine {
    /** This machine, with all its features. Decisions that depend on them differ from one machine to the next. */
    HOST("", "-march=native"),
    /** x86-64-v3: the same decisions everywhere. */
    AVX2("x86_64-linux-gnu", "-march=x86-64-v3"),
    /** x86-64-v4. Where this machine lacks it, LLVM optimizes for it, and then selects the instructions of x86-64-v3. */
    AVX512("x86_64-linux-gnu", "-march=x86-64-v4"),
    /** rv64gcv under QEMU, at VLEN 128, 256 and 1024, and once more with vector lengths that fall short. */
    RISCV("riscv64-linux-gnu", "-march=rv64gcv"),
    /** armv8-a under QEMU. */
    AARCH64("aarch64-linux-gnu", "-march=armv8-a");

    private final String triple;
    private final String cpuFlag;

    Machine(String triple, String cpuFlag) {
        this.triple = triple;
        this.cpuFlag = cpuFlag;
    }

    List<String> compilerFlags() {
        return this == HOST ? List.of(cpuFlag) : List.of("--target=" + triple, cpuFlag);
    }

    List<String> linkerFlags() {
        return this == HOST ? List.of("-fuse-ld=" + Tools.LINKER) : List.of("-fuse-ld=" + Tools.LINKER, "-static");
    }

    /** The flags with which opt gives this machine's triple and features to IR that has none. */
    List<String> optFlags() {
        return switch (this) {
            case HOST ->
                List.of("-mtriple=" + Tools.run(Tools.CLANG, "-dumpmachine").strip());
            case AVX2 -> List.of("-mtriple=" + triple, "-mcpu=x86-64-v3", "-mattr=+avx2,+avx,+fma,+sse2");
            case AVX512 -> List.of("-mtriple=" + triple, "-mcpu=x86-64-v4");
            case RISCV -> List.of("-mtriple=" + triple, "-mattr=+m,+a,+f,+d,+c,+v");
            case AARCH64 -> List.of("-mtriple=" + triple, "-mattr=+neon");
        };
    }

    /** The words that go before a program, for each way in which it is run. */
    List<List<String>> runners() {
        return switch (this) {
            case HOST -> List.of(List.of());
            case AVX2, AVX512 ->
                List.of(System.getProperty("os.arch", "").equals("amd64") ? List.of() : List.of("qemu-x86_64"));
            case RISCV -> IntStream.of(128, 256, 1024).mapToObj(Machine::riscv).toList();
            case AARCH64 -> List.of(List.of("qemu-aarch64"));
        };
    }

    /** Inactive lanes are filled with ones, so that code which relies on them fails. */
    private static List<String> riscv(int vlen) {
        return List.of(
                "qemu-riscv64",
                "-cpu",
                "rv64,v=true,vext_spec=v1.0,rvv_ta_all_1s=true,rvv_ma_all_1s=true,vlen=" + vlen);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
