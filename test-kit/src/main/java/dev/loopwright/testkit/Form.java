package dev.loopwright.testkit;

import java.util.List;

/** The ways in which users get IR out of clang. */
public enum Form {
    RAW("raw", "-O2", "-Xclang", "-disable-llvm-passes"),
    O1("O1", "-O1"),
    O2("O2", "-O2", "-g", "-fno-unroll-loops", "-fno-vectorize", "-fno-slp-vectorize"),
    /** What the Maven goal {@code compile} makes, without the names of variables. */
    LTO("lto", "-O2", "-flto=thin", "-gline-tables-only", "-fno-discard-value-names");

    /** The forms in which a C case runs unless it names others. */
    public static final List<Form> USUAL = List.of(RAW, O1, O2);

    private final String label;
    private final String flags;

    Form(String label, String... flags) {
        this.label = label;
        this.flags = String.join(" ", flags);
    }

    List<String> flags() {
        return List.of(flags.split(" ", -1));
    }

    @Override
    public String toString() {
        return label;
    }
}
