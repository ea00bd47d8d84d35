package dev.loopwright.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChoiceTest {
    private static final CLibrary GLIBC = new CLibrary("glibc", "2.28");
    private static final List<Build> BUILDS = List.of(
            build("arm", "linux", "aarch64", "glibc", "", "neon"),
            build("musl", "linux", "x86_64", "musl", "", "sse4.2"),
            build("new", "linux", "x86_64", "glibc", "2.34", "sse4.2,avx2,gfni"),
            build("v2", "linux", "x86_64", "glibc", "2.2.5", "sse4.2,x87"),
            build("v3", "linux", "x86_64", "glibc", "2.3.4", "sse4.2,avx2"),
            build("v4", "linux", "x86_64", "glibc", "2.14", "sse4.2,avx2,avx512f"),
            build("windows", "windows", "x86_64", "", "", "sse4.2"));

    @Test
    void theMostDemandingBuildThatFitsWins() {
        assertThat(chosen(x86("linux", GLIBC, true, true))).isEqualTo("v3");
        assertThat(chosen(x86("linux", GLIBC, true, false))).isEqualTo("v2");
        assertThat(chosen(x86("linux", new CLibrary("glibc", "2.36"), true, true)))
                .isEqualTo("new");
        assertThat(chosen(x86("linux", new CLibrary("musl", ""), true, true))).isEqualTo("musl");
        assertThat(chosen(x86("windows", CLibrary.UNKNOWN, true, true))).isEqualTo("windows");
    }

    @Test
    void whereFeaturesCannotBeAskedTheMostModestBuildWins() {
        List<Build> builds = List.of(
                build("ten", "linux", "ppc64le", "", "", "vsx,mma"), build("eight", "linux", "ppc64le", "", "", "vsx"));

        assertThat(Choice.among(builds, "k", () -> new Machine("linux", "ppc64le", GLIBC, Map.of()))
                        .target())
                .isEqualTo("eight");
    }

    @Test
    void theErrorSaysWhatTheJarHoldsAndWhatTheMachineHas() {
        assertThatThrownBy(() -> chosen(x86("linux", GLIBC, false, false)))
                .isInstanceOf(UnsatisfiedLinkError.class)
                .hasMessageContainingAll(
                        "arm, which is for linux aarch64",
                        "musl, which needs the C library musl",
                        "new, which needs glibc 2.34 or later",
                        "v3, which is for cpu-v3, and needs sse4.2 avx2",
                        "This machine is linux x86_64 glibc 2.28, with gfni");
    }

    @Test
    void aPropertyForcesABuild() {
        Machine old = x86("linux", GLIBC, false, false);
        System.setProperty("loopwright.native.target.forced", "v4");
        System.setProperty("loopwright.native.target.mistyped", "v5");

        assertThat(Choice.among(BUILDS, "forced", () -> old).target()).isEqualTo("v4");
        assertThatThrownBy(() -> Choice.among(BUILDS, "mistyped", () -> old)).hasMessageContaining("v2, v3, v4");
    }

    private static String chosen(Machine machine) {
        return Choice.among(BUILDS, "k", () -> machine).target();
    }

    private static Machine x86(String system, CLibrary libc, boolean sse, boolean avx) {
        return new Machine(system, "x86_64", libc, Map.of("sse4.2", sse, "avx2", avx, "avx512f", false, "gfni", true));
    }

    private static Build build(String target, String system, String arch, String libc, String glibc, String features) {
        return new Build(
                target,
                "",
                null,
                Map.of(
                        "system",
                        system,
                        "arch",
                        arch,
                        "libc",
                        libc,
                        "glibc",
                        glibc,
                        "cpu",
                        "cpu-" + target,
                        "features",
                        features));
    }
}
