package dev.loopwright.testkit;

import dev.loopwright.testtools.Tools;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
    AARCH64("aarch64-linux-gnu", "-march=armv8-a"),
    /** rv32gcv under QEMU, without a C library. */
    RISCV32("riscv32-linux-gnu", "-march=rv32gcv", "-mabi=ilp32d", "-ffreestanding"),
    /** armv7-a with NEON under QEMU. */
    ARMV7("arm-linux-gnueabihf", "-march=armv7-a", "-mfpu=neon"),
    /** 32-bit x86 with SSE2 under QEMU. */
    I386("i686-linux-gnu", "-march=pentium4", "-msse2");

    private final String triple;

    @SuppressWarnings("ImmutableEnumChecker") // List.of makes an immutable list.
    private final List<String> cpuFlags;

    Machine(String triple, String... cpuFlags) {
        this.triple = triple;
        this.cpuFlags = List.of(cpuFlags);
    }

    List<String> compilerFlags() {
        return this == HOST
                ? cpuFlags
                : Stream.concat(Stream.of("--target=" + triple), cpuFlags.stream())
                        .toList();
    }

    List<String> linkerFlags() {
        String linker = "-fuse-ld=" + Tools.LINKER;
        return switch (this) {
            case HOST -> List.of(linker, "-lm", "-Wl,--as-needed", "-lgomp");
            case RISCV32 -> List.of(linker, "-static", "-nostdlib");
            default -> List.of(linker, "-static", "-lgomp", "-lm");
        };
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
            case RISCV32 -> List.of("-mtriple=" + triple, "-mattr=+m,+a,+f,+d,+c,+v");
            case ARMV7 -> List.of("-mtriple=armv7-linux-gnueabihf", "-mattr=+neon");
            case I386 -> List.of("-mtriple=" + triple, "-mattr=+sse2");
        };
    }

    /** The words that go before a program, for each way in which it is run. */
    List<List<String>> runners() {
        return switch (this) {
            case HOST -> List.of(List.of());
            case AVX2, AVX512 ->
                List.of(System.getProperty("os.arch", "").equals("amd64") ? List.of() : List.of("qemu-x86_64"));
            case RISCV ->
                IntStream.of(128, 256, 1024).mapToObj(vlen -> riscv(64, vlen)).toList();
            case RISCV32 -> List.of(riscv(32, 128), riscv(32, 512));
            case ARMV7 -> List.of(List.of("qemu-arm"));
            case I386 -> List.of(List.of("qemu-i386"));
            case AARCH64 -> List.of(List.of("qemu-aarch64"));
        };
    }

    /** Inactive lanes are filled with ones, so that code which relies on them fails. */
    private static List<String> riscv(int bits, int vlen) {
        return List.of(
                "qemu-riscv" + bits,
                "-cpu",
                "rv" + bits + ",v=true,vext_spec=v1.0,rvv_ta_all_1s=true,rvv_ma_all_1s=true,vlen=" + vlen);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
