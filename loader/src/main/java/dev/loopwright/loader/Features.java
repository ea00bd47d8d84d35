package dev.loopwright.loader;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/**
 * Which of LLVM's target features a program may use here. The answers come from the processor and the kernel, and not
 * from {@code /proc/cpuinfo}, which describes the host under an emulator.
 */
final class Features {
    /** What {@code cpuid} returns, in its register A, B, C or D. */
    interface Cpuid {
        int word(int leaf, int subleaf, int register);
    }

    private static final int A = 0;
    private static final int B = 1;
    private static final int C = 2;
    private static final int D = 3;
    private static final int EXTENDED = 0x80000000;
    private static final int OSXSAVE = 1 << 27;
    private static final int AVX_STATE = 0x6;
    private static final int AVX512_STATE = 0xe6;
    private static final int APX_STATE = 1 << 19;

    private static final int HWCAP = 16;
    private static final int HWCAP2 = 26;
    private static final long RISCV_V = 1L << ('v' - 'a');
    private static final int LONGEST_VECTOR = 1 << 16;

    /** What every Apple processor has, as Linux would report it. */
    private static final long APPLE_HWCAP = 0xc92f3cbL;

    private static final long APPLE_HWCAP2 = 0x181L;

    private Features() {}

    static Map<String, Boolean> of(String system, String arch) {
        if (arch.equals("x86_64")) {
            Probe.load(system, arch);
            return x86(Probe::cpuid, (Probe.cpuid(1, 0, C) & OSXSAVE) == 0 ? 0 : Probe.savedRegisters());
        } else if (arch.equals("aarch64")) {
            return system.equals("macos") ? arm(APPLE_HWCAP, APPLE_HWCAP2) : arm(auxiliary(HWCAP), auxiliary(HWCAP2));
        } else if (arch.equals("riscv64") && system.equals("linux")) {
            Probe.load(system, arch);
            // The kernel clears this bit where vectors are switched off for the process.
            return riscv(Probe.extensions(), (auxiliary(HWCAP) & RISCV_V) == 0 ? 0 : Probe.vectorBits());
        }
        return Collections.emptyMap();
    }

    /** @param saved the registers that the system keeps across a switch of threads, as in XCR0 */
    static Map<String, Boolean> x86(Cpuid raw, int saved) {
        // A leaf past the last one repeats another's values.
        Cpuid cpu = (leaf, subleaf, register) -> Integer.compareUnsigned(leaf, raw.word(leaf & EXTENDED, 0, A)) > 0
                        || (subleaf > 0 && subleaf > raw.word(leaf, 0, A))
                ? 0
                : raw.word(leaf, subleaf, register);
        int avx = (saved & AVX_STATE) == AVX_STATE ? -1 : 0;
        int avx512 = (saved & AVX512_STATE) == AVX512_STATE ? -1 : 0;
        int apx = (saved & APX_STATE) == APX_STATE ? -1 : 0;
        Map<String, Boolean> all = new HashMap<>();
        add(
                all,
                cpu.word(1, 0, C),
                "sse3=0 pclmul=1 ssse3=9 cx16=13 sse4.1=19 sse4.2=20 crc32=20 movbe=22 popcnt=23 aes=25");
        add(all, cpu.word(1, 0, C) & avx, "fma=12 avx=28 f16c=29");
        add(all, cpu.word(7, 0, B), "bmi=3 bmi2=8 adx=19 sha=29");
        add(all, cpu.word(7, 0, B) & avx, "avx2=5");
        add(
                all,
                cpu.word(7, 0, B) & avx512,
                "avx512f=16 avx512dq=17 avx512ifma=21 avx512cd=28 avx512bw=30 avx512vl=31");
        add(all, cpu.word(7, 0, C), "gfni=8");
        add(all, cpu.word(7, 0, C) & avx, "vaes=9 vpclmulqdq=10");
        add(
                all,
                cpu.word(7, 0, C) & avx512,
                "avx512vbmi=1 avx512vbmi2=6 avx512vnni=11 avx512bitalg=12 avx512vpopcntdq=14");
        add(all, cpu.word(7, 0, D) & avx512, "avx512vp2intersect=8 avx512fp16=23");
        add(all, cpu.word(7, 1, A) & avx, "avxvnni=4 avxifma=23");
        add(all, cpu.word(7, 1, A) & avx512, "avx512bf16=5");
        add(all, cpu.word(7, 1, D) & avx, "avxvnniint8=4 avxneconvert=5 avxvnniint16=10");
        add(all, cpu.word(7, 1, D) & apx, "egpr=21");
        add(all, cpu.word(EXTENDED + 1, 0, C), "sahf=0 lzcnt=5 sse4a=6 tbm=21");
        add(all, cpu.word(EXTENDED + 1, 0, C) & avx, "xop=11 fma4=16");
        return all;
    }

    static Map<String, Boolean> arm(long hwcap, long hwcap2) {
        Map<String, Boolean> all = new HashMap<>();
        add(all, hwcap, "aes=3 sha2=6 crc=7 lse=8 fullfp16=9 rdm=12 jsconv=13 complxnum=14 rcpc=15 sha3=17 sm4=19");
        add(all, hwcap, "dotprod=20 sve=22 fp16fml=23 rcpc-immo=26 flagm=27");
        add(all, hwcap2, "sve2=1 sve-bitperm=4 fptoint=8 i8mm=13 bf16=14 sme=23 cssc=34 mops=43");
        return all;
    }

    /** @param extensions as the system call {@code riscv_hwprobe} reports them */
    static Map<String, Boolean> riscv(long extensions, int vectorBits) {
        Map<String, Boolean> all = new HashMap<>();
        add(all, extensions, "zba=3 zbb=4 zbs=5 zbc=7 zbkb=8 zfh=27 zfhmin=28 zfa=32 zacas=34 zicond=35 zcb=44");
        add(all, extensions, "zfbfmin=52 zabha=58");
        add(
                all,
                vectorBits == 0 ? 0 : extensions,
                "zvbb=17 zvbc=18 zvkb=19 zvfh=30 zvfhmin=31 zvfbfmin=53 zvfbfwma=54");
        all.put("v", vectorBits > 0);
        for (int bits = 32; bits <= LONGEST_VECTOR; bits *= 2) {
            all.put("zvl" + bits + "b", vectorBits >= bits);
        }
        return all;
    }

    private static void add(Map<String, Boolean> all, long word, String bitsByName) {
        for (String entry : bitsByName.split(" ", -1)) {
            String[] nameAndBit = entry.split("=", -1);
            all.put(nameAndBit[0], ((word >>> Integer.parseInt(nameAndBit[1])) & 1) != 0);
        }
    }

    /** An entry of what the kernel told this process at its start; 0 where there is none. */
    private static long auxiliary(int key) {
        try {
            LongBuffer pairs = ByteBuffer.wrap(Files.readAllBytes(Paths.get("/proc/self/auxv")))
                    .order(ByteOrder.nativeOrder())
                    .asLongBuffer();
            for (int at = 0; at + 1 < pairs.limit(); at += 2) {
                if (pairs.get(at) == key) {
                    return pairs.get(at + 1);
                }
            }
            return 0;
        } catch (IOException e) {
            return 0;
        }
    }
}
