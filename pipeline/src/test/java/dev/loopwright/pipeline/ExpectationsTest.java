package dev.loopwright.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.engine.FunctionReport;
import dev.loopwright.engine.NestReport;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.pass.Remark;
import dev.loopwright.pipeline.config.Config;
import dev.loopwright.pipeline.config.ConfigReader;
import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.InputFile;
import dev.loopwright.pipeline.report.Expectations;
import dev.loopwright.pipeline.report.FileReport;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ExpectationsTest {
    private static final SourceLocation PLACE = new SourceLocation("kernel.c", 3, 1);

    private final List<String> warnings = new ArrayList<>();

    @Test
    void aPassThatWouldLoseIsAWarning() {
        check("interchange", "WouldLose");
        assertThat(warnings)
                .singleElement()
                .asString()
                .contains("warning: expected interchange to be applied in @kernel");
    }

    @Test
    void soIsOneThatAnEarlierPassLeftWithoutWork() {
        check("distribute", "WouldLose");
        assertThat(warnings).hasSize(1);
    }

    @Test
    void anyOtherReasonIsAnError() {
        assertThatThrownBy(() -> check("interchange", "Dependence")).isInstanceOf(InputException.class);
        assertThatThrownBy(() -> check("tile", "WouldLose")).isInstanceOf(InputException.class);
        assertThat(warnings).isEmpty();
    }

    private void check(String pass, String reason) {
        String text = "functions:\n  kernel:\n    expect: [interchange]\n";
        Optimizer optimizer = Optimizer.load(getClass().getClassLoader());
        Config config = new ConfigReader(
                        optimizer.catalog(), optimizer.defaultConfig().passes())
                .read(new InputFile("loopwright.yaml", text.getBytes(StandardCharsets.UTF_8)));
        NestReport nest = new NestReport(
                PLACE,
                "key",
                1,
                List.of(),
                List.of(),
                List.of(Remark.of(
                        Remark.Kind.MISSED,
                        pass,
                        "kernel",
                        PLACE,
                        Message.named(reason).text("no"))),
                Optional.empty());
        Expectations.check(
                config,
                List.of(new FileReport(
                        "kernel.ll", List.of(new FunctionReport("kernel", List.of(nest), Optional.empty())))),
                warnings::add);
    }
}
