package dev.loopwright.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.loopwright.analysis.target.TargetProvider;
import dev.loopwright.engine.Controls;
import dev.loopwright.engine.Engine;
import dev.loopwright.engine.PassCatalog;
import dev.loopwright.engine.Stage;
import dev.loopwright.engine.TargetOverride;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.pass.PassProvider;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * The passes and targets under test. A fault of a pass is never contained here; it fails the test. The
 * verifier and the validator run after each pass.
 *
 * <pre>{@code
 * private static final TestKit KIT = TestKit.of(MyModule.myPass(), SimdModule.simd());
 *
 * @TestFactory @NeedsLlvm @Execution(CONCURRENT)
 * Stream<DynamicTest> cases() {
 *     return KIT.casesUnder("cases");
 * }
 *
 * Input input = Program.of("sum.c", text).compile(Machine.HOST, Form.O2);
 * Execution execution = KIT.optimize(input, "my-pass<rows=2>", true).run();
 * }</pre>
 */
@PublicApi
public final class TestKit {
    /** With {@code -Dloopwright.quick}, a case runs no compiled code and checks no directive: only the validator judges. */
    static final boolean QUICK = Boolean.getBoolean("loopwright.quick");

    private final PassCatalog catalog;
    private final String allPasses;
    private final Engine engine;

    private TestKit(List<PassProvider> passes, List<TargetProvider> targets) {
        this.catalog = new PassCatalog(passes);
        this.allPasses = passes.stream().map(PassProvider::name).collect(joining(","));
        this.engine = new Engine(targets);
    }

    public static TestKit of(PassProvider pass, TargetProvider... targets) {
        return of(List.of(pass), List.of(targets));
    }

    /** @param passes in the order in which they run in a case without {@code PASSES} */
    public static TestKit of(List<PassProvider> passes, List<TargetProvider> targets) {
        return new TestKit(passes, targets);
    }

    /** All the kit's passes, as an argument for {@link #optimize}. */
    public String allPasses() {
        return allPasses;
    }

    /** @param passes as on the command line: {@code a,b<flag;no-flag;option=value>} */
    public Outcome optimize(Input input, String passes, boolean ignoreCost) {
        return optimize(
                input, passes, Controls.of(ignoreCost, true).describing().verifyingEach());
    }

    Outcome optimize(Input input, String passes, Controls controls) {
        List<Stage> order = catalog.parse(passes);
        String name = input.program().name().replaceFirst("\\.c$", ".ll");
        Engine.Result result =
                engine.optimize(name, input.ir().getBytes(UTF_8), function -> order, TargetOverride.NONE, controls);
        return new Outcome(input, new String(result.ir(), UTF_8), result.functions());
    }

    /**
     * One test for each {@code .c} and {@code .ll} file in a folder of test resources, at any depth, in each of its forms
     * and for each of its targets. {@code docs/writing-a-pass.md} lists the directives. {@code -Dloopwright.case=TEXT}
     * keeps only the tests whose names contain the text.
     */
    public Stream<DynamicTest> casesUnder(String resourceFolder) {
        String wanted = System.getProperty("loopwright.case", "");
        return filesUnder(resourceFolder).stream()
                .flatMap(file -> new FileCase(Program.read(file)).tests(this))
                .filter(test -> test.getDisplayName().contains(wanted));
    }

    /** The {@code .c} and {@code .ll} files in a folder of test resources, sorted; never none. */
    public static List<Path> filesUnder(String resourceFolder) {
        URL folder = requireNonNull(
                Thread.currentThread().getContextClassLoader().getResource(resourceFolder),
                () -> "there is no test resource folder " + resourceFolder);
        try (Stream<Path> paths = Files.walk(Path.of(folder.toURI()))) {
            List<Path> files = paths.filter(path -> path.toString().matches(".*\\.(c|ll)"))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw new IllegalArgumentException("there is no .c or .ll file under " + resourceFolder);
            }
            return files;
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
