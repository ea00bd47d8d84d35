package dev.loopwright.ir.nest.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class NestTextTest {
    @Test
    void everyKindOfNodePrintsAsItWasWritten() {
        String text = """
                nest (i32 n, i32 m, float *a, i32 *b, float *c) -> s
                known m >= 1;
                assume SIZE n >= 8;
                assume OVERLAP outside(a - c, -4*n, 4*n);
                float s = 0.0;
                for (i = 0; i < min((unsigned)m, n); i++) [parallel, width 4, lanes 2] {
                  s = fmuladd.reassoc(a[i*n + 1], c[b[i]], s);
                  if (a[i] > 0.5) {
                    b[i] = (b[i] +.nsw 1) * (i32)(i + 1);
                  } else {
                    at<i8>(b + i) = trunc<i8>(b[i]);
                  }
                }
                version (PITCH n == m) {
                  scratch (float *row, 64, 4*min(16, n)) {
                    vector 4 for (i = 0; i < floordiv(n, 4); i++) {
                      row[i] = (a[i] - 1.0) * s;
                    }
                  }
                } else {
                  do [keep_rolled] {
                    i32 r = opaque @next<i32>((i64)2, a);
                  } while (ult(r, n));
                }
                """;
        assertThat(NestText.print(NestText.parse(text))).isEqualTo(text);
    }

    @Test
    void anExpressionBecomesStatementsOnItsLine() {
        Nest nest = NestText.parse("nest (float *a, i32 *b)\n\na[1] = a[b[0] + 1] * 2.0;");
        assertThat(nest.body())
                .hasExactlyElementsOfTypes(Node.Load.class, Node.Load.class, Node.Compute.class, Node.Store.class);
        assertThat(nest.body()).allMatch(node -> node.location().line() == 3);
        assertThat(((Node.Store) nest.body().get(3)).access().offset()).isEqualTo(Polynomial.of(4));
    }

    @Test
    void siblingLoopsShareTheirCounter() {
        List<Node.Loop> loops = Trees.all(
                NestText.parse("nest () for (i = 0; i < 2; i++) {} for (i = 0; i < 3; i++) {}")
                        .body(),
                Node.Loop.class);
        assertThat(loops.get(0).counter()).isEqualTo(loops.get(1).counter());
    }

    @Test
    void anErrorNamesItsPlaceAndCause() {
        assertRefused("a[k] = 0.0;", "2:3: 'k' is not declared here");
        assertRefused("a[0] = n;", "2:8: expected a value of type float, but found one of type i32");
        assertRefused("a[0] = 1.0", "3:1: expected ';', but found the end");
        assertRefused("a[0] = cbrt(a[1]);", "2:8: there is no operation 'cbrt' for type float");
        assertRefused("a[floordiv(n, 0)] = 0.0;", "2:3: the divisor must be positive");
        assertRefused("n[0] = 1;", "2:1: 'n' has type i32, and so no elements");
        assertRefused("for (i = 0; i < n; i++) [fast] {}", "2:26: expected a loop hint, but found 'fast'");
        assertRefused("for (i = 0; i < n; i++) for (i = 0; i < n; i++) {}", "2:30: 'i' is already declared");
        assertRefused("a[0] = #;", "2:8: unexpected character '#'");
    }

    private static void assertRefused(String body, String message) {
        assertThatThrownBy(() -> NestText.parse("nest (i32 n, float *a)\n" + body))
                .isInstanceOf(NestSyntaxException.class)
                .hasMessage(message);
    }

    @Property(tries = 300, seed = "1")
    void printedTextParsesBack(@ForAll long seed) {
        Nest nest = NestText.parse(new RandomText(new Random(seed)).nest());
        String text = NestText.print(nest);
        Nest again = NestText.parse(text);
        assertThat(NestText.print(again)).isEqualTo(text);
        assertThat(kinds(again)).isEqualTo(kinds(nest));
    }

    private static List<String> kinds(Nest nest) {
        return Trees.all(nest.body()).stream()
                .map(node -> node instanceof Node.Compute compute
                        ? compute.operation().toString()
                        : node.getClass().getSimpleName())
                .toList();
    }
}
