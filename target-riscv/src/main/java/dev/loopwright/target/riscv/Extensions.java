package dev.loopwright.target.riscv;

import dev.loopwright.analysis.target.TargetDescription;
import dev.loopwright.ir.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The extensions that bear on vectors, as LLVM 22 derives them from a processor's name and from each other. */
final class Extensions {
    private static final Pattern VECTOR_LENGTH = Pattern.compile("zvl(\\d{1,5})b");

    private final Set<String> enabled;

    Extensions(TargetDescription description) {
        this.enabled = description.enabled(ofCpu(description.cpu()), Extensions::impliedBy);
    }

    private static List<String> ofCpu(String cpu) {
        return switch (cpu) {
            case "andes-ax45mpv", "sifive-p470", "sifive-p670", "syntacore-scr7" -> List.of("v");
            case "sifive-p870", "xiangshan-kunminghu" -> List.of("v", "zfh", "zvfh");
            case "spacemit-x60", "tt-ascalon-d8" -> List.of("v", "zfh", "zvfh", "zvl256b");
            case "sifive-x280" -> List.of("v", "zfh", "zvfh", "zvl512b");
            default -> List.of();
        };
    }

    private static List<String> impliedBy(String extension) {
        if (bitsOf(extension) > 32) {
            return List.of("zvl" + bitsOf(extension) / 2 + "b");
        }
        return switch (extension) {
            case "rva23u64", "rva23s64" -> List.of("v", "zvfhmin");
            case "v" -> List.of("zve64d", "zvl128b");
            case "zve64d" -> List.of("zve64f", "d");
            case "zve64f" -> List.of("zve64x", "zve32f");
            case "zve64x" -> List.of("zve32x", "zvl64b");
            case "zve32f" -> List.of("zve32x", "f");
            case "zvfh" -> List.of("zvfhmin", "zfhmin");
            case "zvfbfwma" -> List.of("zvfbfmin");
            case "zvfhmin", "zvfbfmin" -> List.of("zve32f");
            case "zfh" -> List.of("zfhmin");
            case "d", "zfhmin" -> List.of("f");
            default -> List.of();
        };
    }

    private static int bitsOf(String extension) {
        Matcher length = VECTOR_LENGTH.matcher(extension);
        return length.matches() ? Integer.parseInt(length.group(1)) : 0;
    }

    boolean has(String extension) {
        return enabled.contains(extension);
    }

    int leastVectorBits() {
        return enabled.stream().mapToInt(Extensions::bitsOf).max().orElse(0);
    }

    /** What vectors can hold. */
    Set<Type> elements() {
        // LLVM counts scalable vectors in units of 64 bits, and cannot compile them for narrower registers.
        if (!has("zve32x") || leastVectorBits() < 64) {
            return Set.of();
        }
        Set<Type> elements = new HashSet<>(List.of(Type.I1, Type.I8, new Type.Int(16), Type.I32));
        if (has("zve64x")) {
            elements.addAll(List.of(Type.I64, Type.PTR));
        }
        if (has("zve32f")) {
            elements.add(Type.FLOAT);
        }
        if (has("zve64d")) {
            elements.add(Type.DOUBLE);
        }
        if (has("zvfh")) {
            elements.add(Type.HALF);
        }
        return elements;
    }

    /** What vectors can only hold, and convert to and from floats. */
    Set<Type> widened() {
        return Stream.<Type>concat(
                        has("zvfhmin") && !has("zvfh") ? Stream.of(Type.HALF) : Stream.empty(),
                        has("zvfbfmin") ? Stream.of(Type.BFLOAT) : Stream.empty())
                .collect(Collectors.toSet());
    }
}
