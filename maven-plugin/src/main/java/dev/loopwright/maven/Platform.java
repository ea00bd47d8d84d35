package dev.loopwright.maven;

import java.util.List;
import java.util.Locale;

/** How a family of systems names, compiles and links a shared library. */
enum Platform {
    ELF,
    MACOS,
    MINGW,
    MSVC;

    static Platform of(String triple) {
        if (triple.matches(".*(mingw|windows-gnu).*")) {
            return MINGW;
        }
        return triple.matches(".*(windows|win32).*") ? MSVC : triple.matches(".*(apple|darwin).*") ? MACOS : ELF;
    }

    boolean isWindows() {
        return this == MINGW || this == MSVC;
    }

    /** As the loader calls it. Empty for a system that the triple does not make plain. */
    String system(String triple) {
        if (this != ELF) {
            return isWindows() ? "windows" : name().toLowerCase(Locale.ROOT);
        }
        return triple.contains("linux") ? "linux" : triple.contains("freebsd") ? "freebsd" : "";
    }

    String libraryFile(String library) {
        return isWindows() ? library + ".dll" : "lib" + library + (this == MACOS ? ".dylib" : ".so");
    }

    List<String> codeFlags() {
        return isWindows() ? List.of() : List.of("-fPIC");
    }

    /** They keep the time and the paths of the build out of the library. */
    List<String> linkFlags(String file) {
        return switch (this) {
            case ELF -> List.of("-shared");
            // -S drops the map of debug data, which would name clang's temporary objects.
            case MACOS -> List.of("-dynamiclib", "-install_name", "@rpath/" + file, "-Wl,-S");
            // Users' machines have none of MinGW's own DLLs.
            case MINGW -> List.of("-shared", "-static", "-Wl,--no-insert-timestamp");
            case MSVC -> List.of("-shared", "-Wl,/Brepro");
        };
    }

    List<String> stripFlags() {
        return switch (this) {
            case ELF, MINGW -> List.of("-s");
            case MACOS -> List.of("-Wl,-x");
            case MSVC -> List.of();
        };
    }
}
