package dev.loopwright.maven;

import static dev.loopwright.maven.NativeProject.target;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.loopwright.testtools.NeedsLlvm;
import dev.loopwright.testtools.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@NeedsLlvm
class OtherSystemsTest {
    private static final String PRODUCT = """
            void multiply(int n, float *out, const float *left, const float *right) {
              for (int row = 0; row < n; row++)
                for (int col = 0; col < n; col++) {
                  float sum = 0;
                  for (int k = 0; k < n; k++) sum += left[row * n + k] * right[k * n + col];
                  out[row * n + col] = sum;
                }
            }
            int unlisted(void) { return 1; }
            """;

    @TempDir
    Path folder;

    @Test
    void aDllIsReproducibleAndRunsUnderWine() throws Exception {
        Tools.leaveOutWithout("x86_64-w64-mingw32-g++");
        Path dll = builtTwice(target("t", "x86_64-w64-mingw32", "x86-64-v2"), "t-x86-64-v2/k.dll", """
                #include <jni.h>
                #include <string>
                extern "C" JNIEXPORT jlong JNICALL Java_A_b(JNIEnv *, jclass, jlong x) { return std::to_string(x).size(); }
                """);
        assertThat(Tools.run("llvm-objdump-22", "-p", dll))
                .contains("DLL name: k.dll", "Java_A_b", "multiply")
                .doesNotContain("unlisted", "libstdc++");

        assumeTrue(System.getProperty("os.arch").equals("amd64"));
        Tools.leaveOutWithout("wine");
        Files.copy(dll, folder.resolve("k.dll"));
        Files.copy(
                Path.of("../loader/src/main/resources/dev/loopwright/loader/probe-x86_64.dll"),
                folder.resolve("probe.dll"));
        Path caller = Files.writeString(folder.resolve("caller.c"), """
                #include <stdio.h>
                #include <string.h>
                #include <windows.h>
                enum { N = 150 };
                static float left[N * N], right[N * N], ours[N * N], theirs[N * N];
                """ + PRODUCT + """
                int main(void) {
                  HMODULE k = LoadLibraryA("k.dll"), probe = LoadLibraryA("probe.dll");
                  for (int i = 0; i < N * N; i++) left[i] = 1.0f / (1 + i % 97), right[i] = 1.0f / (1 + i % 89);
                  multiply(N, ours, left, right);
                  ((void (*)(int, float *, float *, float *))GetProcAddress(k, "multiply"))(N, theirs, left, right);
                  int digits = ((long long (*)(void *, void *, long long))GetProcAddress(k, "Java_A_b"))(0, 0, 1LL << 40);
                  int (*cpuid)(void *, void *, int, int, int) = (void *)GetProcAddress(probe, "Java_dev_loopwright_loader_Probe_cpuid");
                  printf("differ %d, digits %d, sse2 %d", memcmp(ours, theirs, sizeof ours), digits, cpuid(0, 0, 1, 0, 3) >> 26 & 1);
                }
                """);
        Tools.run("x86_64-w64-mingw32-gcc", caller, "-o", folder.resolve("caller.exe"));
        List<String> environment = List.of(
                "env", "WINEPREFIX=" + folder.resolve("wine"), "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml=");
        try {
            assertThat(Tools.run(environment, "wine", folder.resolve("caller.exe")))
                    .isEqualTo("differ 0, digits 13, sse2 1");
        } finally {
            Tools.run(environment, "wineserver", "-w");
        }
    }

    @Test
    void aDylibIsReproducibleAndKnowsItsName() throws Exception {
        // Apple's SDK cannot be shared, so this one has only what the kernel needs.
        Files.writeString(Files.createDirectories(folder.resolve("sdk/usr/lib")).resolve("libSystem.tbd"), """
                --- !tapi-tbd
                tbd-version: 4
                targets: [ arm64-macos ]
                install-name: /usr/lib/libSystem.B.dylib
                exports:
                  - targets: [ arm64-macos ]
                    symbols: [ dyld_stub_binder, _bzero, _memset, _memcpy, ___stack_chk_fail, ___stack_chk_guard, ___chkstk_darwin ]
                ...
                """);
        NativeTarget mac = target("mac", "arm64-apple-macos11");
        mac.sysroot = folder.resolve("sdk").toFile();

        Path dylib = builtTwice(mac, "mac/libk.dylib", "");

        assertThat(Tools.run("llvm-objdump-22", "--macho", "--dylib-id", "--exports-trie", dylib))
                .contains("@rpath/libk.dylib", "_multiply")
                .doesNotContain("unlisted");
    }

    private Path builtTwice(NativeTarget target, String library, String cxx) throws Exception {
        List<NativeProject> projects =
                List.of(new NativeProject(folder.resolve("one")), new NativeProject(folder.resolve("and another")));
        for (NativeProject project : projects) {
            project.write("c/product.c", PRODUCT);
            project.write("loopwright.yaml", "functions:\n  multiply:\n    expect: [tile]\n");
            if (!cxx.isEmpty()) {
                project.write("c/jni.cpp", cxx);
            }
            project.link.exports = List.of("mul*");
            project.build(target);
            assertThat(project.warnings).isEmpty();
            assertThat(project.built(library).getParent().toFile().list()).hasSize(1);
        }
        assertThat(projects.get(0).built(library))
                .hasSameBinaryContentAs(projects.get(1).built(library));
        return projects.get(0).built(library);
    }
}
