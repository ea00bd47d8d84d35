package dev.loopwright.pipeline.random;

import static java.util.stream.Collectors.joining;

import dev.loopwright.testkit.Program;
import java.util.List;
import java.util.Map;

/**
 * A C function over three arrays. At odd sizes it gets what its run-time checks exist for: arrays that overlap, and a
 * pitch that is shorter or longer than a row.
 *
 * @param kept the scalars that count as results
 */
record RandomKernel(String name, Types types, Calling calling, List<Statement> body, List<String> kept) {
    static final List<Integer> SIZES = List.of(0, 1, 2, 3, 6, 9, 12, 19, 22, 35, 36);

    /** Past the tests of size that the default cost model makes, and past one panel or strip. */
    static final List<Integer> REAL_SIZES = List.of(1, 6, 9, 22, 35, 36, 70, 133);

    /** One nest's scratch, and room for the frames of a recursion. */
    private static final int STACK_KIB = 384;

    private static final Map<String, String> BUFFERS = Map.of(
            "float", "f32", "double", "f64", "uint32_t", "i32", "uint8_t", "u8", "uint64_t", "i64", "uint16_t", "i16");

    /** @param record the element of the first two arrays */
    record Types(String element, String record, String size) {}

    /**
     * @param promisesApart whether the body says that its arrays and rows are apart, without the types saying so
     * @param constantSize the size that the function has built in, or 0; it then runs at two of the driver's sizes only
     * @param recursive whether it calls itself after its nest
     */
    record Calling(boolean restrict, boolean promisesApart, int constantSize, boolean recursive, int variation) {}

    /** Whether the kernel runs at this size, on inputs that should pass its checks. */
    boolean isOrdinary(int size) {
        return calling.constantSize > 0 ? size == 36 : size % 2 == 0 && size > 2;
    }

    RandomKernel withBody(List<Statement> other) {
        return new RandomKernel(name, types, calling, other, kept);
    }

    private String definition() {
        String results =
                kept.stream().map(scalar -> "  keep_f64(" + scalar + ");\n").collect(joining());
        String constants = "  n = %d, p = m = n + 3;\n".formatted(calling.constantSize);
        String recursion = "  if (depth > 0) NAME(n, m, p, shape, a, b, c, depth - 1);\n";
        return ("""
    typedef RECORD NAME_t;
    KERNEL void NAME(SIZE n, SIZE m, SIZE p, const struct shape *shape, NAME_t *APART a, NAME_t *APART b, ELEMENT *APART c, int depth) {
      ELEMENT s = 1, t = 2, u = 3, table[16];
      long at = -1, next = 0;
    """
                        + (calling.constantSize > 0 ? constants : "") + Statement.print(body, "  ")
                        + (calling.recursive ? recursion : "") + results + "}\n")
                .transform(this::filled);
    }

    private String call() {
        boolean mixed = !types.record.equals(types.element);
        String overlap = "    if (odd) %s = (void *)(a + (n + VARIATION) %% 4 * %s);\n"
                .formatted(mixed || calling.variation % 2 == 0 ? "b" : "c", calling.variation % 3 == 0 ? "m" : "1");
        return """
      if (%s) {
        int n = %s, m = n + 3, p = odd && %b ? m + (n + VARIATION) %% 3 - 1 : m;
        long count = 5L * (m + 6) * (m + 6) + 256;
        struct shape shape = {n, m, odd ? n - 2 : count};
        NAME_t *a = (void *)new_BUFFER(count), *b = (void *)new_BUFFER(count);
        ELEMENT *c = (void *)new_BUFFER(count);
    %s    if (!setjmp(escape)) NAME(n, m, p, &shape, a, b, c, n > 70 && %b ? 1 : LEVELS);
      }
    """.formatted(
                        calling.constantSize > 0 ? "size == 35 || size == 36" : "true",
                        calling.constantSize > 0 ? calling.constantSize : "size",
                        !calling.promisesApart,
                        calling.restrict || calling.promisesApart ? "" : overlap,
                        calling.constantSize == 0)
                .transform(this::filled);
    }

    private String filled(String template) {
        return template.replace("RECORD", types.record)
                .replace("NAME", name)
                .replace("SIZE", types.size)
                .replace("ELEMENT", types.element)
                .replace("APART ", calling.restrict ? "restrict " : "")
                .replace("VARIATION", String.valueOf(calling.variation))
                .replace("BUFFER", BUFFERS.get(types.element));
    }

    static Program program(List<RandomKernel> kernels, List<Integer> sizes) {
        return Program.of("random.c", """
    #include <errno.h>
    #include <math.h>
    #include <setjmp.h>
    #include <stdbool.h>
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
    #define LEAST(a, b) ((a) < (b) ? (a) : (b))
    #define CLAMP(x, low, high) ((x) < (low) ? (low) : (x) > (high) ? (high) : (x))
    static inline double tame(double x) { return x >= 0 && x < 200 ? x : 1; }
    #define fail() leave(a, b, c)
    // An emulator is slow, and does not limit the stack.
    #ifdef __x86_64__
    #define LEVELS 7
    #else
    #define LEVELS 1
    #endif
    %s
    void setup(int n) {}
    void run(int size) {
      const int odd = size %% 2;
    %s}
    """.formatted(
                                kernels.stream().map(RandomKernel::definition).collect(joining("\n")),
                                kernels.stream().map(RandomKernel::call).collect(joining())))
                .withFlags(List.of("-fopenmp-simd"))
                .withSizes(sizes)
                .withStack(STACK_KIB);
    }
}
