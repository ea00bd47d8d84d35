package dev.loopwright.target.riscv;

import dev.loopwright.analysis.target.Work;
import java.util.Arrays;

/**
 * The cost tables. For the named cores, each entry is fitted to what {@code llvm-mca} 22 reports for a run of one
 * instruction at each LMUL. The generic core has a data path of half a register, and takes the slower of the two
 * wherever they differ in kind.
 */
enum Core {
    GENERIC("a generic RISC-V core", "", 128, 5) {
        @Override
        double cycles(Work work, double group, int lanes) {
            return switch (work) {
                case SIMPLE, MULTIPLY, FLOATING, ACCESS, MASKED_STORE, SLIDE -> 2 * group;
                case DIVIDE -> 6.0 * lanes;
                case STRIDED_ACCESS, INDEXED_ACCESS, SEGMENT_ACCESS -> lanes;
                case REVERSE -> 6 * group;
                case PERMUTE -> 4 * group * group;
                case COMPRESS -> group + 2 * group * group;
                case MASK -> 1;
                case CALL -> (double) RiscvTarget.CALL * lanes;
                case REDUCTION -> 12 + 4 * group;
                case ORDERED_SUM -> 4.0 * lanes;
            };
        }
    },
    SPACEMIT_X60("spacemit-x60", "spacemit-x60", 256, 4) {
        @Override
        double cycles(Work work, double group, int lanes) {
            return switch (work) {
                case SIMPLE -> 2 * group;
                case MULTIPLY, FLOATING -> Math.max(1, group);
                case ACCESS, MASKED_STORE -> Math.max(3, 2 * group);
                case SLIDE -> 1 + 2 * group;
                case DIVIDE -> 4.0 * lanes;
                case STRIDED_ACCESS, SEGMENT_ACCESS -> lanes;
                case INDEXED_ACCESS -> 0.5 * lanes;
                case REVERSE -> 4 * group;
                case PERMUTE -> 4 * group * group;
                case COMPRESS -> group + 2 * group * group;
                case MASK -> 1;
                case CALL -> (double) RiscvTarget.CALL * lanes;
                case REDUCTION -> 2 + group * group / 2;
                case ORDERED_SUM -> 1.5 * lanes;
            };
        }
    },
    SIFIVE_X280("sifive-x280", "sifive-x280", 512, 7) {
        @Override
        double cycles(Work work, double group, int lanes) {
            return switch (work) {
                case SIMPLE, MULTIPLY, FLOATING, ACCESS, MASKED_STORE, SLIDE -> 2 * group;
                case DIVIDE -> 7.0 * lanes;
                case STRIDED_ACCESS, INDEXED_ACCESS -> lanes;
                case SEGMENT_ACCESS -> lanes / 3.0;
                case REVERSE -> lanes + 4 * group;
                case PERMUTE -> lanes + 4;
                case COMPRESS -> lanes + 8;
                case MASK -> 1;
                case CALL -> (double) RiscvTarget.CALL * lanes;
                case REDUCTION -> 36 + 2 * group;
                case ORDERED_SUM -> 6.0 * lanes;
            };
        }
    };

    private final String title;
    private final String cpu;
    private final int vectorBits;
    private final int floatingLatency;

    Core(String title, String cpu, int vectorBits, int floatingLatency) {
        this.title = title;
        this.cpu = cpu;
        this.vectorBits = vectorBits;
        this.floatingLatency = floatingLatency;
    }

    static Core named(String cpu) {
        return Arrays.stream(values())
                .filter(core -> core.cpu.equals(cpu))
                .findFirst()
                .orElse(GENERIC);
    }

    /** @param group the registers that one operand fills: the LMUL */
    abstract double cycles(Work work, double group, int lanes);

    String title() {
        return title;
    }

    int vectorBits() {
        return vectorBits;
    }

    int floatingLatency() {
        return floatingLatency;
    }
}
