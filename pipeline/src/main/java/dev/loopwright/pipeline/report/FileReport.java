package dev.loopwright.pipeline.report;

import dev.loopwright.engine.FunctionReport;
import dev.loopwright.engine.NestReport;
import dev.loopwright.pass.Remark;
import java.util.List;

/** What became of the functions of one IR file. */
public record FileReport(String file, List<FunctionReport> functions) {
    public List<Remark> remarks() {
        return FunctionReport.remarksOf(functions);
    }

    public List<NestReport> nests() {
        return functions.stream().flatMap(function -> function.nests().stream()).toList();
    }
}
