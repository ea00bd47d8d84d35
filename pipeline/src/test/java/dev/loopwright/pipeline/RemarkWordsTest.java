package dev.loopwright.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.loopwright.engine.FunctionReport;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.pass.Remark;
import dev.loopwright.pipeline.config.Config;
import dev.loopwright.pipeline.io.Folders;
import dev.loopwright.pipeline.io.InputFile;
import dev.loopwright.pipeline.report.ClangStyle;
import dev.loopwright.testtools.NeedsLlvm;
import dev.loopwright.testtools.Tools;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Remarks use the source's names and lines, and are few. {@code -Dloopwright.sources} names more folders to check. */
@NeedsLlvm
@Execution(ExecutionMode.CONCURRENT)
class RemarkWordsTest {
    private static final Pattern NAMED = Pattern.compile(
            "the (?:store to|load of|assignment to|call of|loop over) (.*?)(?: \\((?:line |[^ ]+:)\\d+\\))?");
    private static final String OBJECTS = """
            #include <vector>
            namespace geo {
            struct Cell { float mass, speed[3]; };
            template <class T> struct Grid {
              Grid(int side);
              std::vector<T> cells;
              int width, height;
              void smooth();
            };
            template <class T> void Grid<T>::smooth() {
              for (int y = height - 1; y >= 0; y--)
                for (int x = 1; x < width; x++) cells[y * width + x].speed[1] += cells[y * width + x - 1].speed[1] * cells[x].mass;
            }
            template struct Grid<Cell>;
            }
            """;
    private static final String PLAIN = """
            int printf(const char *, ...), rand(void);
            void free(void *);
            void product(int n, const float *a, const float *b, float *c) {
              for (int row = 0; row < n; row++)
                for (int k = 0; k < n; k++)
                  for (int col = 0; col < n; col++) c[row * n + col] += a[row * n + k] * b[k * n + col];
            }
            void show(int n, float *a) {
              for (int i = 0; i < n; i++)
                for (int j = 0; j < n; j++) printf("%d: %f", j, a[i * n + j]);
            }
            void fill(int n, int *a) { for (int i = 0; i < n; i++) a[i] = rand(); }
            void drop(int n, void **a) { for (int i = 0; i < n; i++) free(a[i]); }
            """;

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> noRemarkHoldsAForeignNameOrLine() {
        List<Path> sources = Stream.of(System.getProperty(
                                "loopwright.sources", "../benchmark/kernels/libraries,../benchmark/kernels/everyday")
                        .split(",", -1))
                .flatMap(root -> Folders.filesIn(Path.of(root), List.of(".c", ".cpp")).stream())
                .toList();
        return IntStream.range(0, sources.size())
                .mapToObj(index -> DynamicTest.dynamicTest(
                        sources.get(index).toString(),
                        () -> check(
                                sources.get(index),
                                index % 2 == 0 && sources.get(index).toString().endsWith(".c")
                                        ? Builds.RISCV
                                        : Builds.AVX2)));
    }

    private static void check(Path source, List<String> machine) throws IOException {
        List<Remark> remarks = FunctionReport.remarksOf(
                Builds.optimize(Builds.ir(source, machine), Builds.STRICT).functions());
        String text = Files.readString(source)
                + Files.readString(Path.of("../test-kit/src/main/resources/dev/loopwright/testkit/corpus.h"));
        for (Remark remark : remarks) {
            for (SourceLocation place : Stream.concat(
                            Stream.of(remark.location()),
                            remark.parts().stream().flatMap(part -> part.location().stream()))
                    .toList()) {
                assertThat(place.inIr()).as(remark.text()).isFalse();
                assertThat(place.line())
                        .as(remark.text())
                        .isBetween(1, Files.readAllLines(Path.of(place.file())).size());
            }
            remark.parts().stream()
                    .map(part -> NAMED.matcher(part.value()))
                    .filter(Matcher::matches)
                    .flatMap(named -> Pattern.compile("[%a-zA-Z_][\\w']*")
                            .matcher(named.group(1))
                            .results())
                    .forEach(name -> assertThat(text).as(remark.text()).containsPattern("\\b" + name.group() + "\\b"));
        }
        assertThat(remarks.stream()
                        .filter(remark -> remark.kind() == Remark.Kind.MISSED)
                        .map(remark -> List.of(remark.function(), remark.pass(), remark.location())))
                .doesNotHaveDuplicates();
    }

    @Test
    void fieldsCountersAndFunctionsHaveTheirNames() {
        InputFile ir = Builds.ir(Builds.write(folder.resolve("grid.cpp"), OBJECTS), Builds.AVX2);
        FunctionReport smooth = Builds.OPTIMIZER
                .optimize(ir, Config.of(Builds.OPTIMIZER.parseOrder("vplan", "")), Builds.STRICT)
                .functions()
                .get(0);
        assertThat(smooth.nests().get(0).description().orElseThrow().before())
                .contains("for (y_trip = 0; y_trip < height;", "for (x = 1; x < width; x++)", "cells[x].mass");
        assertThat(smooth.unabridged().stream().map(ClangStyle::headline))
                .anyMatch(line -> line.contains("@geo::Grid<geo::Cell>::smooth:")
                        && line.contains("the store to cells[y*width + x].speed[1] (line 12)"));
    }

    @Test
    void whatWouldNotHavePaidIsNoMiss() {
        List<FunctionReport> functions = Builds.optimize(
                        Builds.ir(Builds.write(folder.resolve("plain.c"), PLAIN), Builds.AVX2), Builds.STRICT)
                .functions();
        assertThat(functions.get(0).unabridged())
                .anyMatch(remark -> remark.pass().equals("flatten"));
        assertThat(functions.get(0).remarks())
                .noneMatch(remark -> remark.pass().equals("flatten") || remark.kind() == Remark.Kind.MISSED);
        assertThat(functions.subList(1, 4))
                .allSatisfy(
                        function -> assertThat(function.remarks())
                                .singleElement()
                                .matches(
                                        remark -> remark.kind() == Remark.Kind.NOTE
                                                && remark.text()
                                                        .matches(
                                                                ".*the call of (printf|rand|free) \\(line \\d+\\) must keep its place")));
    }

    @Test
    void aLineOfIrIsCalledSo() {
        String ir = Tools.run(
                Tools.CLANG, "-O1", "-S", "-emit-llvm", Builds.write(folder.resolve("plain.c"), PLAIN), "-o", "-");
        assertThat(Builds.optimize(new InputFile("plain.ll", ir.getBytes(StandardCharsets.UTF_8)), Builds.STRICT)
                        .functions()
                        .get(2)
                        .remarks()
                        .get(0)
                        .text())
                .contains("(IR line ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-g0", "-gline-tables-only"})
    void theNamesLeaveNoTraceInTheCode(String level) throws IOException {
        Path source = Builds.write(
                folder.resolve("both.cpp"),
                OBJECTS
                        + PLAIN.replace("int printf", "extern \"C\" int printf")
                                .replace("void free", "int calls[9];\nextern \"C\" void free"));
        byte[] nameless = Tools.run(
                        Tools.CLANG, "-O2", IrFlags.TO_IR, Builds.AVX2, level, "-Rpass=loopwright", source, "-o", "-")
                .getBytes(StandardCharsets.UTF_8);
        List<InputFile> forms = List.of(
                new InputFile("both.ll", nameless),
                Builds.ir(
                        source,
                        Stream.concat(Builds.AVX2.stream(), Stream.of(level)).toList()));
        List<String> code = new ArrayList<>();
        List<Long> sizes = new ArrayList<>();
        for (InputFile form : forms) {
            Path object = Builds.compile(
                    Builds.optimize(form, Builds.STRICT).ir(), folder.resolve("both.o"), "-c", Builds.AVX2.get(0));
            code.add(Tools.run("llvm-objdump-22", "-d", object));
            sizes.add(Files.size(object));
            assertThat(Tools.run("llvm-dwarfdump-22", object))
                    .doesNotContain(
                            "DW_TAG_variable", "DW_TAG_base_type", "DW_TAG_formal_parameter", "loopwright-keep");
        }
        assertThat(code.get(1)).isEqualTo(code.get(0));
        assertThat(sizes.get(1)).isCloseTo(sizes.get(0), withinPercentage(2));
    }
}
