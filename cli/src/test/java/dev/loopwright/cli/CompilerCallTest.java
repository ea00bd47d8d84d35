package dev.loopwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompilerCallTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "-c a.c",
                "-O2 -O0 -c a.c",
                "-Og -c a.c",
                "-O2 -E a.c",
                "-O2 -MM a.c",
                "-O2 @pipe a.c",
                "-O2 a.o -o a.c",
                "-O2 -c a.S",
                "-O2 -x c -c -",
                "-O2 -x c-header a.c",
                "-O2 -S a.c -o -",
                "-O2 -fsanitize=address -c a.c",
                "-Xlinker -O2 a.c",
                "-O2 -include a.c -c b.s"
            })
    void otherCallsPassThrough(String words) {
        assertThat(call(words).reasonToPassThrough()).isPresent();
    }

    @ParameterizedTest
    @CsvSource({
        "-O -c src/a.b.c, a.b.o",
        "-O0 -Os -S a.cc, a.s",
        "-O3 a.c, a.out",
        "-O2 -c -oout/x.o a.c, out/x.o",
        "-O2 -xc++ -c a.inc --output=y.o, y.o"
    })
    void theOutputIsThatOfClang(String words, Path output) {
        CompilerCall call = call(words);

        assertThat(call.reasonToPassThrough()).isEmpty();
        assertThat(call.outputOf(call.sources().get(0))).isEqualTo(output);
    }

    @Test
    void laterCallsKeepTheLevelAndLeaveTheDepfileAlone() {
        CompilerCall call = call("-O1 -MD -MF a.d -MTa.o -Wp,-MMD,b.d a.c b.c -o prog -lm");
        CompilerCall.Argument first = call.sources().get(0);

        assertThat(String.join(" ", call.toIr(first, Path.of("a.ll"))))
                .startsWith("-O1 a.c -lm -flto=thin ")
                .endsWith(" -o a.ll");
        assertThat(String.join(" ", call.fromIr(Map.of(first, Path.of("a.ll")))))
                .startsWith("-O1 -x ir a.ll -x none b.c -o prog -lm");
    }

    @Property(seed = "1", tries = 200)
    void aResponseFileKeepsItsWords(
            @ForAll
                    List<@StringLength(min = 1, max = 6) @Chars({'a', ' ', '"', '\'', '\\', '\n', '$', 'ü'}) String>
                            words) {
        assertThat(ResponseFiles.split(ResponseFiles.join(words))).isEqualTo(words);
    }

    private static CompilerCall call(String words) {
        return new CompilerCall(ResponseFiles.split(words));
    }
}
