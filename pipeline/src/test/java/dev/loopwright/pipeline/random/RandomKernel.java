package dev.loopwright.pipeline.random;

import dev.loopwright.testkit.Program;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A C function over three arrays. At odd sizes it gets what its run-time checks exist for: arrays that overlap, unless
 * they are restrict, and a pitch that is shorter or longer than a row.
 */
record RandomKernel(
        String name,
        String element,
        String size,
        boolean restrict,
        List<Statement> body,
        List<String> kept,
        int variation) {
    static final List<Integer> SIZES = List.of(0, 1, 2, 3, 6, 9, 12, 19, 22, 35, 36);

    static boolean isOrdinary(int size) {
        return size % 2 == 0 && size > 2;
    }

    RandomKernel withBody(List<Statement> other) {
        return new RandomKernel(name, element, size, restrict, other, kept, variation);
    }

    private String definition() {
        String pointer = element + (restrict ? " *restrict " : " *");
        String results =
                kept.stream().map(scalar -> "  keep_f64(" + scalar + ");\n").collect(Collectors.joining());
        return "KERNEL void %s(%s n, %s m, %s p, const struct shape *shape, %sa, %sb, %sc) {\n  %s s = 1, t = 2, u = 3;\n  long at = -1, next = 0;\n%s%s}\n"
                .formatted(
                        name,
                        size,
                        size,
                        size,
                        pointer,
                        pointer,
                        pointer,
                        element,
                        Statement.print(body, "  "),
                        results);
    }

    private String call() {
        String buffer = "(%s *)new_%s(count)"
                .formatted(
                        element,
                        Map.of(
                                        "float",
                                        "f32",
                                        "double",
                                        "f64",
                                        "uint32_t",
                                        "i32",
                                        "uint8_t",
                                        "u8",
                                        "uint64_t",
                                        "i64",
                                        "uint16_t",
                                        "i16")
                                .get(element));
        String overlap = restrict
                ? ""
                : "    if (n %% 2) %s = a + (n + %d) %% 4 * %s;\n"
                        .formatted(variation % 2 == 0 ? "b" : "c", variation, variation % 3 == 0 ? "m" : "1");
        return "  {\n    %s *a = %s, *b = %s, *c = %s;\n%s    if (!setjmp(escape)) %s(n, m, n %% 2 ? m + (n + %d) %% 3 - 1 : m, &shape, a, b, c);\n  }\n"
                .formatted(element, buffer, buffer, buffer, overlap, name, variation);
    }

    static Program program(List<RandomKernel> kernels) {
        return Program.of("random.c", """
                #include <setjmp.h>
                #include <stddef.h>
                #include "corpus.h"
                struct shape { int rows, cols, limit; };
                static jmp_buf escape;
                // LLVM drops stores to a restrict array that only a longjmp would expose, unless the array escapes first.
                static void *volatile escaped;
                __attribute__((noinline, noreturn)) static void leave(void *a, void *b, void *c) {
                  escaped = a, escaped = b, escaped = c;
                  longjmp(escape, 1);
                }
                #define fail() leave(a, b, c)
                %s
                void setup(int n) {}
                void run(int n) {
                  int m = n + 3;
                  long count = 5L * (m + 6) * (m + 6) + 256;
                  struct shape shape = {n, m, n %% 2 ? n - 2 : count};
                %s}
                """.formatted(
                                kernels.stream().map(RandomKernel::definition).collect(Collectors.joining("\n")),
                                kernels.stream().map(RandomKernel::call).collect(Collectors.joining())))
                .withSizes(SIZES);
    }
}
