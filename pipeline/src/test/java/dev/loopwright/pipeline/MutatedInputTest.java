package dev.loopwright.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loopwright.engine.Controls;
import dev.loopwright.engine.Engine;
import dev.loopwright.pipeline.config.ConfigReader;
import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.InputFile;
import dev.loopwright.testkit.TestKit;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** A damaged file is either still read, or refused with a place. For a long run: -Dloopwright.mutations=20000. */
class MutatedInputTest {
    private static final Optimizer OPTIMIZER = Optimizer.load(MutatedInputTest.class.getClassLoader());
    private static final Path EXAMPLE = Path.of("../examples/first-nest/src/main/llvm/recurrence.ll");
    private static final int MUTATIONS = Integer.getInteger("loopwright.mutations", 300);
    private static final Pattern TOKEN = Pattern.compile("[%@!#]?[\\w.-]+|\\S|\n");
    private static final List<String> ODD = List.of(
            "",
            "\"",
            "{",
            "}",
            "[",
            "<",
            "(",
            ")",
            ",",
            "\n",
            "\t",
            "\0",
            "*a",
            "&a",
            "-1",
            "99999999999999999999",
            "i0",
            "i9999999",
            "void",
            "é");

    @Test
    void irIsReadOrRefused() throws IOException {
        List<String> samples = new ArrayList<>(List.of(Files.readString(EXAMPLE)));
        for (Path trap : TestKit.filesUnder("traps")) {
            if (trap.toString().endsWith(".ll")) {
                samples.add(Files.readString(trap));
            }
        }

        assertThat(surprises(samples, MutatedInputTest::optimize)).isEmpty();
    }

    @Test
    void damageThatOnceSlippedThroughIsHandled() throws IOException {
        String sample = Files.readString(EXAMPLE);

        assertThatThrownBy(() -> optimize(sample.replace("!DILocation(", "!DILocation(, ")))
                .isInstanceOf(InputException.class);
        assertThat(optimize(sample.replace("; preds =", "\n  future =")).ir())
                .asString()
                .doesNotContain("lw.");
    }

    private static Engine.Result optimize(String ir) {
        return OPTIMIZER.optimize(file(ir), OPTIMIZER.defaultConfig(), Controls.of(true, true));
    }

    @Test
    void aConfigIsReadOrRefused() throws IOException {
        String documented =
                Files.readString(Path.of("../docs/configuration.md")).split("```(yaml)?", -1)[1];
        ConfigReader reader = new ConfigReader(OPTIMIZER.catalog(), List.of());

        assertThat(reader.read(file(documented)).passes()).hasSize(7);
        assertThat(surprises(List.of(documented), text -> reader.read(file(text))))
                .isEmpty();
    }

    private static InputFile file(String text) {
        return new InputFile("input", text.getBytes(StandardCharsets.UTF_8));
    }

    /** Each kind of wrong outcome, with the first change that caused it. */
    private static Map<String, String> surprises(List<String> samples, Consumer<String> reader) {
        Map<String, String> surprises = new TreeMap<>();
        Random random = new Random(1);
        List<List<MatchResult>> tokens = samples.stream()
                .map(sample -> TOKEN.matcher(sample).results().toList())
                .toList();
        for (int mutation = 0; mutation < MUTATIONS; mutation++) {
            String sample = samples.get(mutation % samples.size());
            List<MatchResult> all = tokens.get(mutation % samples.size());
            MatchResult victim = all.get(random.nextInt(all.size()));
            String replacement = random.nextBoolean()
                    ? ODD.get(random.nextInt(ODD.size()))
                    : all.get(random.nextInt(all.size())).group();
            String before = sample.substring(0, victim.start()) + replacement;
            String after = random.nextInt(20) == 0 ? "" : sample.substring(victim.end());
            String change = before.substring(before.lastIndexOf('\n') + 1) + " <- was " + victim.group();
            try {
                reader.accept(before + after);
            } catch (InputException refusal) {
                if (!String.valueOf(refusal.getMessage()).matches("(?s)input:\\d+:\\d+: error: .+")) {
                    surprises.putIfAbsent(refusal.getMessage(), change);
                }
            } catch (RuntimeException fault) {
                Throwable cause = Objects.requireNonNullElse(fault.getCause(), fault);
                surprises.putIfAbsent(
                        cause.getClass().getSimpleName() + " at "
                                + Arrays.stream(cause.getStackTrace())
                                        .filter(frame -> frame.getClassName().startsWith("dev."))
                                        .findFirst()
                                        .orElse(null),
                        change + ": " + cause.getMessage());
            }
        }
        return surprises;
    }
}
