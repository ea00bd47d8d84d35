package dev.loopwright.pipeline.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loopwright.engine.Stage;
import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.InputFile;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigReaderTest {
    private static final Optimizer OPTIMIZER = Optimizer.load(ConfigReaderTest.class.getClassLoader());

    @Test
    void theFileAloneDecidesThePasses() {
        Config config = read("""
                passes:
                  - vplan: { tail-folding: mask }
                  - flatten: { versioning: false }
                  - vplan
                functions:
                  "debug_*": { exclude: true }
                  blur: { passes: [tile] }
                """);

        assertThat(Stream.of("other", "debug_dump", "blur")
                        .map(config::passesFor)
                        .map(Stage::spell))
                .containsExactly("vplan<tail-folding=mask>,flatten<versioning=false>,vplan", "", "tile");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "# nothing yet\n"})
    void withoutAListTheDefaultOrderApplies(String text) {
        assertThat(Stage.spell(read(text).passes())).isEqualTo("distribute,interchange,skew,fuse,flatten,tile,vplan");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFpasses:\r\n  - tile\r\n",
                "---\n'passes': [\"tile\"]  # größer\n...\n",
                "passes:\n- tile:\n"
            })
    void aFileAsPeopleSaveItReadsLikeTheCleanOne(String text) {
        assertThat(Stage.spell(read(text).passes())).isEqualTo("tile");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "- interchnage|interchange",
                "- flatten: {versoning: true}|versioning",
                "- flatten: {versioning: 3}|true",
                "- tile: {rows: 99}|16",
                "- [tile|error"
            })
    void aMistakeIsRefusedWithItsLineAndAHint(String item, String hint) {
        assertThatThrownBy(() -> read("passes:\n  - tile\n  " + item))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("loopwright.yaml:3:")
                .hasMessageContaining(hint);
    }

    private static Config read(String text) {
        return new ConfigReader(OPTIMIZER.catalog(), OPTIMIZER.defaultConfig().passes())
                .read(new InputFile("loopwright.yaml", text.getBytes(StandardCharsets.UTF_8)));
    }

    @Test
    void keysMatchTheNamesOfTheSource() {
        String symbol = "_ZN3geo4GridIfE5scaleEPfi";
        assertThat(List.of(symbol, "geo::Grid<float>::scale", "geo::*::scale", "geo::Grid<float>::scale(float *,int)"))
                .allMatch(key -> new NamePattern(key).matches(symbol));
        assertThat(List.of("scale", "*int*", "geo::Grid<float>::scale(int)"))
                .noneMatch(key -> new NamePattern(key).matches(symbol));
    }
}
