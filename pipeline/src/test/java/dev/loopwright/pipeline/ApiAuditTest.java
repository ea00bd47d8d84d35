package dev.loopwright.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.testtools.Javac;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiAuditTest {
    private static final String LISTING = """
            use dev.loopwright.ir.SourceLocation
              int line()
            use dev.loopwright.ir.nest.Node
              default SourceLocation location()
            use dev.loopwright.ir.nest.Node$Loop
              is Node
            use dev.loopwright.analysis.verdict.Message
            use dev.loopwright.analysis.verdict.Reason
            """;

    @TempDir
    Path folder;

    @Test
    void listedMembersPassAndSoDoThoseOfSupertypes() throws Exception {
        assertThat(unlisted(LISTING, "int f(Node.Loop loop) { return loop.location().line() + loop.hashCode(); }"))
                .isEmpty();
    }

    @Test
    void unlistedMembersOfAListedTypeAreNamed() throws Exception {
        assertThat(unlisted(LISTING, "int f() { return new SourceLocation(\"a.c\", 1, 2).column(); }"))
                .isEqualTo("""
                        use dev.loopwright.ir.SourceLocation
                          SourceLocation(String,int,int)
                          int column()
                        """);
    }

    @Test
    void aTypeThatIsOnlyTestedForIsNamed() throws Exception {
        assertThat(unlisted(LISTING, "boolean f(Node node) { return node instanceof Node.Store; }"))
                .isEqualTo("use dev.loopwright.ir.nest.Node$Store\n");
    }

    @Test
    void nestedClassesAndMethodReferencesAreSearched() throws Exception {
        String members = "static class Unused { Function<SourceLocation, String> file = SourceLocation::file; }";

        assertThat(unlisted(LISTING, members)).isEqualTo("use dev.loopwright.ir.SourceLocation\n  String file()\n");
    }

    @Test
    void aTypeThatIsListedForUseMayNotBeImplemented() throws Exception {
        assertThat(unlisted(LISTING, "record Why(Message message) implements Reason {}"))
                .isEqualTo("implement dev.loopwright.analysis.verdict.Reason\n");
    }

    @Test
    void whatIsPrintedCompletesTheListing() throws Exception {
        String members = "Object f(List<Node> nodes) { return Trees.all(nodes, Node.Store.class).get(0).access(); }";
        String missing = unlisted("", members);

        assertThat(missing).contains("  static <T> List<T> all(List<? extends Node>,Class<T>)\n");
        assertThat(unlisted(missing, members)).isEmpty();
    }

    private String unlisted(String listing, String members) throws Exception {
        String name = "dev.loopwright.pass.sample.Sample";
        String source = """
                package dev.loopwright.pass.sample;
                import dev.loopwright.analysis.verdict.*;
                import dev.loopwright.ir.SourceLocation;
                import dev.loopwright.ir.nest.*;
                import java.util.List;
                import java.util.function.Function;
                class Sample { %s }
                """.formatted(members);
        try (URLClassLoader loader = Javac.compile(folder, Map.of(name, source), Map.of())) {
            return ApiAudit.unlisted(ApiListing.parse(listing.lines().toList()), List.of(name), loader);
        }
    }
}
