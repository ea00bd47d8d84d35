package dev.loopwright.analysis.lift;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.analysis.canon.Canonicalizer;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.PseudoC;
import dev.loopwright.ir.text.IrModule;
import dev.loopwright.ir.text.Verifier;
import java.util.List;

/** What lifting makes of the function {@code @f} in some IR. */
record Lifted(NestFinder.Found found) {
    /** {@code for (long i = 0; i < n; i++)}, tested at the top. */
    private static final String LOOP = """
            define void @f(ptr %a, ptr %b, i64 %n, i64 %m) {
            entry:
              br label %test
            test:
              %i = phi i64 [ 0, %entry ], [ %next, %step ]
              %more = icmp slt i64 %i, %n
              br i1 %more, label %body, label %done
            body:
              BODY
              br label %step
            step:
              %next = add nsw i64 %i, 1
              br label %test, !llvm.loop !0
            done:
              ret void
            }
            !0 = distinct !{!0}
            """;

    static Lifted from(String ir) {
        Function function = IrModule.read("test.ll", ir.getBytes(UTF_8)).function("f");
        Verifier.verify(function);
        Canonicalizer.run(function);
        return new Lifted(NestFinder.find(function));
    }

    /** The IR of a loop around a body, which may use {@code %i}, pointers {@code %a %b} and sizes {@code %n %m}. */
    static String loopAround(String body) {
        return LOOP.replace("BODY", body);
    }

    /** Adds a hint, such as {@code !"llvm.loop.unroll.disable"}, to the loop of {@link #loopAround}. */
    static String hinted(String loop, String hint) {
        return loop.replace("!{!0}", "!{!0, !1}") + "!1 = !{" + hint + "}\n";
    }

    Nest nest() {
        assertThat(found.nests())
                .as("the nests, beside the refusals %s", refusals())
                .hasSize(1);
        return found.nests().get(0).nest();
    }

    /** The pseudo-C on one line, without the assumptions. */
    String code() {
        return PseudoC.print(nest())
                .replaceAll("assume\\(.*", "")
                .replaceAll("\\s+", " ")
                .strip();
    }

    /** The run-time tests of one kind. */
    List<String> assumed(Assumption.Kind kind) {
        String prefix = kind.meaning() + ": ";
        return PseudoC.assumptions(nest()).stream()
                .filter(line -> line.startsWith(prefix))
                .map(line -> line.substring(prefix.length()))
                .toList();
    }

    List<String> refusals() {
        return found.refusals().stream()
                .map(refusal -> refusal.reason().message().name())
                .toList();
    }
}
