package dev.loopwright.pipeline;

import dev.loopwright.ir.text.DebugReduction;
import java.util.List;
import java.util.Set;

/** How the front ends ask clang for IR. */
public final class IrFlags {
    /** The pipeline before a link-time optimization inlines but does not vectorize, and forbids nothing for later. */
    public static final List<String> TO_IR = List.of(
            "-flto=thin",
            // Otherwise a class with virtual functions gets a summary that clang cannot read back as text.
            "-Xclang",
            "-fno-lto-unit",
            "-fno-discard-value-names",
            "-S",
            "-emit-llvm");

    private static final Set<String> LINE_TABLES = Set.of("-g1", "-gmlt", "-gline-tables-only");

    private IrFlags() {}

    /**
     * To follow the given flags. They have clang describe the source's variables, and mark that description to be taken
     * out again, so that the code keeps just the debug data that was asked for.
     */
    public static List<String> forNames(List<String> given) {
        List<String> levels = given.stream()
                .filter(flag -> flag.startsWith("-g") && !flag.startsWith("-gcc-"))
                .toList();
        if (!levels.stream().allMatch(flag -> flag.equals("-g0") || LINE_TABLES.contains(flag))) {
            // Asking for remarks gives the IR source lines in any case, and the object no more debug data.
            return List.of("-Rpass=loopwright");
        }
        boolean keepsLines = !levels.isEmpty() && LINE_TABLES.contains(levels.get(levels.size() - 1));
        // By default a class is described only where its constructor is compiled.
        return List.of(
                "-g",
                "-Xclang",
                "-debug-info-kind=limited",
                "-Xclang",
                "-dwarf-debug-flags",
                "-Xclang",
                DebugReduction.MARK + (keepsLines ? "LineTablesOnly" : "NoDebug"));
    }
}
