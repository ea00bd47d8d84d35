package dev.loopwright.testkit;

import dev.loopwright.engine.FunctionReport;
import dev.loopwright.engine.NestReport;
import dev.loopwright.pass.Remark;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** What a list of passes made of an input. */
public final class Outcome {
    private final Input input;
    private final String ir;
    private final List<FunctionReport> functions;

    Outcome(Input input, String ir, List<FunctionReport> functions) {
        this.input = input;
        this.ir = ir;
        this.functions = functions;
    }

    public String ir() {
        return ir;
    }

    /** The text of one function; empty if there is none of that name. */
    public String ir(String function) {
        return IrText.function(ir, function);
    }

    public List<Remark> remarks() {
        return functions.stream()
                .flatMap(function -> function.unabridged().stream())
                .toList();
    }

    /** Those that a user gets to see. */
    public List<Remark> abridged() {
        return FunctionReport.remarksOf(functions);
    }

    /** One entry for each lifted nest. */
    public List<Lifted> nests() {
        List<Lifted> nests = new ArrayList<>();
        for (FunctionReport function : functions) {
            for (NestReport nest : function.nests()) {
                nest.description()
                        .ifPresent(text ->
                                nests.add(new Lifted(function.name(), nest.changedBy(), text.before(), text.after())));
            }
        }
        return nests;
    }

    /** A nest as pseudo-C, before and after the passes, and those that changed it. */
    public record Lifted(String function, List<String> changedBy, String before, String after) {}

    /** See {@link Input#assertSameResults}. */
    public Execution run() {
        return input.assertSameResults(ir);
    }

    /** The remarks and the nests, for the message of a failure. */
    @Override
    public String toString() {
        StringJoiner text = new StringJoiner("\n");
        for (Remark remark : remarks()) {
            text.add(remark.kind().name().toLowerCase(Locale.ROOT) + " " + remark.pass() + " " + remark.name() + " in @"
                    + remark.function() + " at " + remark.location() + ": " + remark.text());
        }
        nests().forEach(nest -> text.add("@" + nest.function() + ":\n" + nest.after()));
        return text.toString();
    }
}
