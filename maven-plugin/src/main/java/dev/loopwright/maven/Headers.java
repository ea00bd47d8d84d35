package dev.loopwright.maven;

import dev.loopwright.pipeline.io.Folders;
import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.Outputs;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where a target's JNI headers are, and what to do about a header that is nowhere. */
final class Headers {
    private static final Pattern MISSING = Pattern.compile("fatal error: '([^']+)' file not found");
    private static final Pattern OF_THE_SYSTEM = Pattern.compile(
            "(bits|gnu|sys|asm|linux)/.*|[a-z_]+|(std\\w+|w?ctype|assert|errno|fcntl|features|fenv|inttypes|locale|malloc"
                    + "|math|pthread|setjmp|signal|strings?|time|unistd|wchar|windows)\\.h");

    /** A JDK has this header only for its own system. */
    private static final String PORTABLE_JNI_MD = """
            #pragma once
            #ifdef _WIN32
            #define JNIEXPORT __declspec(dllexport)
            #define JNIIMPORT __declspec(dllimport)
            #define JNICALL __stdcall
            #else
            #define JNIEXPORT __attribute__((visibility("default")))
            #define JNIIMPORT JNIEXPORT
            #define JNICALL
            #endif
            typedef signed char jbyte;
            typedef int jint;
            #ifdef __LP64__
            typedef long jlong;
            #else
            typedef long long jlong;
            #endif
            """;

    private Headers() {}

    /** The folders to search. Writes a header into the work directory where the JDK has none that fits. */
    static List<Path> jniFolders(Platform target, Platform host, Layout layout) {
        Path jdk = Path.of(System.getProperty("java.home", ""), "include");
        if (target.isWindows() == host.isWindows()) {
            return Stream.concat(
                            Stream.of(jdk),
                            Folders.filesIn(jdk, List.of("jni_md.h")).stream()
                                    .flatMap(file -> Stream.ofNullable(file.getParent())))
                    .toList();
        }
        Path own = layout.work().resolve("jni");
        Outputs.write(own.resolve("jni_md.h"), PORTABLE_JNI_MD);
        return List.of(jdk, own);
    }

    /** The same failure of clang, with a remedy if it is for a missing header. */
    static InputException withRemedy(InputException failure, NativeTarget.Resolved target) {
        Matcher missing = MISSING.matcher(failure.getMessage());
        return Optional.of(missing)
                .filter(Matcher::find)
                .map(header -> InputException.all(List.of(failure.getMessage(), remedy(header.group(1), target))))
                .orElse(failure);
    }

    private static String remedy(String header, NativeTarget.Resolved target) {
        if (header.equals("jni.h")) {
            return "Maven runs on a Java without JNI headers; set JAVA_HOME to a whole JDK";
        } else if (header.equals("omp.h")) {
            return "Install LLVM's OpenMP runtime (on Debian: apt-get install libomp-22-dev)";
        } else if (!OF_THE_SYSTEM.matcher(header).matches()) {
            return "Name the folder that holds " + header + " in <includes>";
        }
        return "The target " + target.describe() + " needs the headers of its system: "
                + switch (target.platform()) {
                    case ELF ->
                        "name them with <sysroot>, or install its toolchain"
                                + (target.triple().matches(".*linux-gnu.*")
                                        ? " (on Debian: apt-get install g++-"
                                                + target.triple()
                                                        .replaceFirst("-.*linux", "-linux")
                                                        .replace('_', '-') + ")"
                                        : "");
                    case MINGW ->
                        "install MinGW-w64 (on Debian: apt-get install g++-mingw-w64-x86-64-win32), or name it with <sysroot>";
                    case MSVC -> "run Maven in a Visual Studio prompt, or build for x86_64-w64-mingw32";
                    case MACOS -> "name the macOS SDK with <sysroot>; on a Mac, 'xcrun --show-sdk-path' prints it";
                };
    }
}
