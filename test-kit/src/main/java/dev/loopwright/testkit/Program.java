package dev.loopwright.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * A program in C or LLVM IR. To be run, it defines {@code setup} and {@code run} as {@code corpus.h} declares them; that
 * header is always on the include path.
 *
 * @param name a file name that ends in {@code .c} or {@code .ll}
 * @param flags for clang, when it makes IR of the C
 * @param sizes the arguments with which {@code setup} and {@code run} are called
 * @param stackKib the stack that the build at {@code -O3} must get by with; QEMU does not enforce it
 */
public record Program(String name, String text, List<String> flags, List<Integer> sizes, OptionalInt stackKib) {
    /** Around each likely vector and tile width. */
    public static final List<Integer> USUAL_SIZES = List.of(0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 33, 64, 67, 131);

    public static Program of(String name, String text) {
        return new Program(name, text, List.of(), USUAL_SIZES, OptionalInt.empty());
    }

    /** A C program may include the headers beside it. */
    public static Program read(Path file) {
        try {
            return of(String.valueOf(file.getFileName()), Files.readString(file))
                    .withFlags(List.of("-I" + file.toAbsolutePath().getParent()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Program withFlags(List<String> more) {
        return new Program(
                name, text, Stream.concat(flags.stream(), more.stream()).toList(), sizes, stackKib);
    }

    public Program withSizes(List<Integer> others) {
        return new Program(name, text, flags, others, stackKib);
    }

    public Program withStack(int kib) {
        return new Program(name, text, flags, sizes, OptionalInt.of(kib));
    }

    public boolean isIr() {
        return name.endsWith(".ll");
    }

    /** Makes the IR that passes are given. The form has no effect on a program that is IR already. */
    public Input compile(Machine machine, Form form) {
        return new Input(this, machine, Toolchain.emit(this, machine, form));
    }
}
