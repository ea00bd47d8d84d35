package dev.loopwright.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.loopwright.pass.PassApi;
import dev.loopwright.pass.PassProvider;
import dev.loopwright.testtools.Javac;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles passes against stubs of another release, and loads them into this one. */
class CompatibilityTest {
    /** The work lies in a second class, which the JVM would not touch until a nest arrives. */
    private static final String PROVIDER = """
            package sample;
            import dev.loopwright.engine.SampleInternals.*;
            import dev.loopwright.pass.*;
            import java.util.Optional;
            public class Sample implements PassProvider {
                public String name() { return "sample"; }
                public String version() { return "7.0"; }
                public String description() { return "A sample."; }
                public int apiVersion() { return PassApi.VERSION; }
                public NestPass create(Options options) { return (nest, context) -> { Work.run(); return nest; }; }
                DECLARED
            }
            class Work { static void run() { WORK } }
            """;

    private static final String DECLARATION =
            "public Optional<String> internalsVersion() { return Optional.of(PassApi.INTERNALS_VERSION); }";

    @TempDir
    Path folder;

    @Test
    void aPassThatDeclaresOtherInternalsIsRefused() {
        Map<String, String> older = Map.of(PassApi.class.getName(), """
                package dev.loopwright.pass;
                public class PassApi {
                    public static final int VERSION = %d;
                    public static final String INTERNALS_VERSION = "0.0.9";
                }
                """.formatted(PassApi.VERSION));

        assertThatThrownBy(() -> load(DECLARATION, "", older))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessage(
                        "pass 'sample', sample.Sample 7.0, uses the internals of Loopwright 0.0.9, but this is"
                                + " Loopwright %1$s; use a release of the pass that was built for Loopwright %1$s, or"
                                + " rebuild it",
                        PassApi.INTERNALS_VERSION);
    }

    @Test
    void aPassThatDeclaresTheseInternalsLoads() throws Exception {
        assertThat(load(DECLARATION, "new Tool().size(1);", Map.of())).containsExactly("sample");
    }

    @Test
    void aPassThatDeclaresNothingLoadsWhileItsReferencesHold() throws Exception {
        String work = """
                Tool tool = new Tool() { { inherited(); } };
                java.util.function.IntUnaryOperator size = tool::size;
                Step lambda = () -> tool.count++;
                Step named = new Step() { public void take() {} };
                named.equals(new Tool[] {tool}.clone());
                """;

        assertThat(load("", work, Map.of())).containsExactly("sample");
    }

    static Stream<Arguments> changes() {
        return Stream.of(
                arguments("a class went", "class Gone {}", "new Gone();", "$Gone;"),
                arguments("a superclass went", "class Gone {}", "new Gone() {};", "$Gone;"),
                arguments("a class was hidden", "class Hidden {}", "Hidden.class.getName();", "$Hidden;"),
                arguments("a method went", tool("public void gone() {}"), "new Tool().gone();", "$Tool.gone()"),
                arguments(
                        "an inherited method went",
                        tool("public void gone() {}"),
                        "new Tool() { { gone(); } };",
                        "sample.Work$1.gone()"),
                arguments(
                        "the method of a reference went",
                        tool("public void gone() {}"),
                        "Runnable later = new Tool()::gone;",
                        "$Tool.gone()"),
                arguments(
                        "a parameter changed",
                        tool("public int size(long of) { return 0; }"),
                        "new Tool().size(1);",
                        "$Tool.size(long)"),
                arguments(
                        "a result changed",
                        tool("public long size(int of) { return 0; }"),
                        "new Tool().size(1);",
                        "$Tool.size(int)"),
                arguments(
                        "a method is no longer static",
                        tool("public static int size(int of) { return 0; }"),
                        "Tool.size(1);",
                        "$Tool.size(int)"),
                arguments("a method was hidden", tool("public void hidden() {}"), "new Tool().hidden();", ".hidden()"),
                arguments("a constructor changed", tool("public Tool(int size) {}"), "new Tool(1);", "$Tool(int)"),
                arguments("a field changed", tool("public long count;"), "new Tool().count++;", "$Tool.count"),
                arguments(
                        "an interface became a class",
                        "interface Tool { int size(int of); }",
                        "((Tool) null).size(1);",
                        "$Tool.size(int)"),
                arguments(
                        "the method of a lambda changed",
                        "interface Step { void take(int times); }",
                        "Step step = times -> {};",
                        "$Step.take(int)"),
                arguments(
                        "an interface gained a method",
                        "interface Step {}",
                        "new Step() {};",
                        "the supertypes of sample.Work$1"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("changes")
    void aPassThatDeclaresNothingIsRefusedOnceItsInternalsDiffer(
            String change, String typeAsItWas, String work, String named) {
        Map<String, String> older = Map.of(
                SampleInternals.class.getName(),
                "package dev.loopwright.engine; public class SampleInternals { public static " + typeAsItWas + " }");

        assertThatThrownBy(() -> load("", work, older), "%s", change)
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageStartingWith("pass 'sample', sample.Sample 7.0, was built for another Loopwright")
                .hasMessageContaining(named)
                .hasMessageEndingWith("built for Loopwright " + PassApi.INTERNALS_VERSION + ", or rebuild it");
    }

    private static String tool(String member) {
        return "class Tool { " + member + " }";
    }

    /** The names in a catalog of the one pass. */
    private List<String> load(String declaration, String work, Map<String, String> stubs) throws Exception {
        Map<String, String> sources = Map.of(
                "sample.Sample", PROVIDER.replace("DECLARED", declaration).replace("WORK", work));
        try (URLClassLoader loader = Javac.compile(folder, sources, stubs)) {
            PassProvider provider = loader.loadClass("sample.Sample")
                    .asSubclass(PassProvider.class)
                    .getConstructor()
                    .newInstance();
            return new PassCatalog(List.of(provider))
                    .providers().stream().map(PassProvider::name).toList();
        }
    }
}
