package dev.loopwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.pipeline.io.Outputs;
import dev.loopwright.pipeline.io.Processes;
import dev.loopwright.testtools.NeedsLlvm;
import dev.loopwright.testtools.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds the CMake example's sources through the unpacked archive, in folders with awkward names. */
@NeedsLlvm
class LauncherIT {
    private static final String CC = "loopwright cc clang-22 ";

    @TempDir
    static Path installed;

    @TempDir
    Path folder;

    private Path project;

    @BeforeAll
    static void unpack() throws IOException {
        Tools.run(
                "tar",
                "xf",
                System.getProperty("loopwright.archive"),
                "--strip-components=1",
                "-C",
                Files.createDirectory(installed.resolve("the tools")));
    }

    @BeforeEach
    void copyTheExample() {
        project = folder.resolve("my project");
        Tools.run("cp", "-r", "../examples/cmake-project", project);
    }

    @Test
    void ninjaRebuildsOnlyWhatIncludesAHeader() {
        Tools.leaveOutWithout("cmake");
        Tools.leaveOutWithout("ninja");
        String configure =
                "cmake -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22";
        succeed(configure + " -B plain && ninja -C plain");
        succeed(
                configure
                        + " -B build '-DCMAKE_C_COMPILER_LAUNCHER=loopwright;cc' '-DCMAKE_CXX_COMPILER_LAUNCHER=loopwright;cc'");

        assertThat(succeed("ninja -C build -j 3").lines()).allMatch(line -> line.matches("(\\[\\d/4]|ninja:) .*"));
        assertThat(succeed("build/grids")).hasLineCount(300).isEqualTo(succeed("plain/grids"));
        assertThat(run("cmp build/grids plain/grids").status()).isOne();
        assertThat(succeed("loopwright report build")).contains("optimized in 3 files");
        assertThat(project.resolve("build/loopwright-report.html"))
                .content()
                .contains("std::vector\\u003cfloat> sums(n);");
        assertThat(succeed("touch src/product.h && ninja -C build"))
                .contains("product.c.o", "main.cpp.o")
                .doesNotContain("columns");
        assertThat(succeed("ninja -C build")).contains("no work to do");
        assertThat(installed.resolve("cache").toFile().list())
                .singleElement()
                .asString()
                .endsWith(".jsa");
    }

    @Test
    void makeGetsWhatClangAloneWouldGiveIt() throws IOException {
        Tools.leaveOutWithout("make");
        Files.writeString(
                project.resolve("src/product.c"),
                "static int unused;\n" + Files.readString(project.resolve("src/product.c")));
        String make = "make -s -B src/product.o CFLAGS='-O2 -Wall -MMD -MP' CC=";
        String plain = succeed(make + "clang-22 && cat src/product.d && mv src/product.o plain.o && rm src/product.d");

        assertThat(succeed(make + "'" + CC + "' && cat src/product.d"))
                .contains("unused variable")
                .isEqualTo(plain);
        assertThat(Files.size(project.resolve("src/product.o"))).isGreaterThan(Files.size(project.resolve("plain.o")));
        assertThat(succeed("llvm-readelf-22 -S src/product.o")).doesNotContain(".debug");
        assertThat(succeed("llvm-remarkutil-22 count src/product.o.opt.yaml --parser=yaml"))
                .contains("product.c");
        assertThat(run(CC + "-O2 -Wall -Werror -c src/product.c"))
                .isEqualTo(run("clang-22 -O2 -Wall -Werror -c src/product.c"));
    }

    @Test
    void whatNoPassChangesIsTheCompilersOwn() throws IOException {
        Files.writeString(project.resolve("one.c"), "int one(void) { return 1; }\n");
        for (String call :
                List.of("clang-22 -O2 -g -c one.c", "clang-22 -O0 -c src/product.c", "gcc -O2 -c src/product.c")) {
            assertThat(succeed(call + " -o a.o && loopwright cc " + call + " -o b.o && cmp a.o b.o"))
                    .isEmpty();
        }
        assertThat(succeed("echo ONE | " + CC + "-O2 -DONE=1 -E -P -x c -")).isEqualTo("1\n");
        assertThat(succeed("loopwright cc --verbose clang-22 -O2 -fsanitize=undefined -c one.c"))
                .contains("since it has -fsanitize");
        assertThat(run("loopwright cc no-such-compiler -O2 -c one.c").status()).isEqualTo(127);
    }

    @Test
    void oneCallMayCompileAndLinkFromAResponseFile() throws IOException {
        Files.writeString(
                project.resolve("flags"),
                "\uFEFF-O2 -g\r\n-x c 'src/product.c' -x none\r\nsrc/main.cpp src/columns.cpp -o \"gr ids\"\r\n");

        succeed("loopwright cc clang++-22 @flags");

        assertThat(succeed("loopwright report .")).contains("optimized in 3 files");
        assertThat(succeed("'./gr ids'")).isEqualTo(succeed("clang++-22 @flags && './gr ids'"));
        assertThat(run("loopwright report .").output()).contains("left out the remarks on 1 output", "no remarks here");
    }

    @Test
    void anObjectTakesPartInLinkTimeOptimization() {
        for (String lto : List.of("-flto", "-flto=thin")) {
            assertThat(succeed(CC + "-O2 -c src/product.c " + lto
                            + " && clang++-22 -O2 -fuse-ld=lld-22 product.o src/*.cpp " + lto + " && ./a.out"))
                    .hasLineCount(300);
        }
    }

    @Test
    void aProfileReachesTheReportWithoutAnotherBuild() {
        succeed(
                "loopwright cc --profile clang++-22 -O2 -x c src/product.c -x none src/main.cpp src/columns.cpp && ./a.out");
        assertThat(project.resolve("loopwright.profile")).content().contains("\"format\":1");
        assertThat(succeed("loopwright report ."))
                .containsSubsequence("in loops went:", "src/product.c", "%, optimized: by");
        assertThat(succeed("echo oops >> loopwright.profile && " + CC + "-O2 -c src/product.c && llvm-nm-22 product.o"))
                .contains("this line is damaged")
                .doesNotContain("clock_gettime");
    }

    @Test
    void tuningWritesAConfigThatBuilds() {
        succeed("clang-22 -O1 -S -emit-llvm src/product.c");
        assertThat(
                        succeed(
                                "loopwright tune product.ll --budget 5m --benchmark sh -c 'grep -q lw.fast \"$0\"/product.ll && echo 2 || echo 1'"))
                .contains("left alone: 2.00 times as fast");
        assertThat(succeed("loopwright product.ll --config loopwright.tuned.yaml"))
                .doesNotContain("lw.fast");
        assertThat(run("loopwright tune product.ll --config loopwright.yaml -o loopwright.yaml --benchmark true")
                        .output())
                .contains("this is an input");
    }

    @Test
    void anAsciiLocaleGarblesNoName() {
        assertThat(succeed("name=$(printf 'f\\303\\274r'); cp src/product.c src/$name.c && LC_ALL=C " + CC
                        + "-O2 -c src/$name.c && cat $name.o.opt.yaml"))
                .contains("!Passed", "für.c");
    }

    @Test
    void theReportChecksTheConfigAndABadOneStopsTheBuild() throws IOException {
        succeed(CC + "-O2 -c src/product.c");
        Files.writeString(
                project.resolve("loopwright.yaml"),
                "passes: [flatten]\nfunctions:\n  multiply:\n    expect: [flatten]\n");
        Processes.Result report = run("loopwright report .");
        assertThat(report.status()).isOne();
        assertThat(report.output()).contains("the config has changed", "expected flatten to be applied in @multiply");

        Files.writeString(project.resolve("product.o.loopwright.json"), "{\"format\": 1}");
        assertThat(run("loopwright report .").output())
                .startsWith("./product.o.loopwright.json: error: the record is damaged");

        Files.writeString(project.resolve("loopwright.yaml"), "passes: [tyle]\n");
        Processes.Result compile = run(CC + "-O2 -c src/product.c");
        assertThat(compile.status()).isOne();
        assertThat(compile.output()).contains("loopwright.yaml:1:", "tile");
        assertThat(project.resolve("product.o")).doesNotExist();
    }

    @Test
    void aLinkGetsTheThreadsRuntimeOnlyIfItsCodeNeedsIt() {
        Outputs.write(project.resolve("threads/loopwright.yaml"), "passes: [vplan, parallelize]\n");
        Outputs.write(
                project.resolve("threads/scale.c"),
                "void scale(long n, float *a) { for (long i = 0; i < n; i++) a[i] = a[i] / 3 + i; }\n");
        Outputs.write(
                project.resolve("threads/main.c"),
                "static float a[4000000]; void scale(long, float *); int main(void) { scale(4000000, a); return a[3999999] != 3999999; }\n");

        assertThat(succeed(CC + "-O2 threads/scale.c threads/main.c -o whole && ./whole"))
                .contains("linked with -lgomp");
        assertThat(succeed(CC + "-O2 -c threads/scale.c && ar rc libscale.a scale.o"))
                .isEmpty();
        assertThat(succeed(CC + "threads/main.c -L . -lscale -o parts && ./parts"))
                .contains("linked with -lgomp");
        assertThat(succeed(CC + "threads/main.c scale.o -fopenmp -o own && ./own"))
                .isEmpty();
        assertThat(succeed(CC + "threads/main.c threads/scale.c -o plain && readelf -d plain"))
                .doesNotContain("gomp");
        assertThat(run(CC + "--gcc-toolchain=threads threads/main.c scale.o -o missing")
                        .output())
                .contains("finds no libgomp", "the package gcc");
    }

    private String succeed(String script) {
        Processes.Result result = run(script);
        assertThat(result.status()).as("%s%n%s", script, result.output()).isZero();
        return result.output();
    }

    private Processes.Result run(String script) {
        return new Processes(project)
                .run(List.of(
                        "env",
                        "PATH=" + installed.resolve("the tools/bin") + ":" + System.getenv("PATH"),
                        "LOOPWRIGHT_CACHE=" + installed.resolve("cache"),
                        "bash",
                        "-c",
                        script));
    }
}
