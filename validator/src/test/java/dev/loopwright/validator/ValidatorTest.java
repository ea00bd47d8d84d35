package dev.loopwright.validator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.text.NestText;
import java.util.List;
import org.junit.jupiter.api.Test;

class ValidatorTest {
    private static final String HEADER = "nest (i32 n, i32 m, i32 p, float *a, float *b, i32 *c) ";
    private static final String I = "for (i = 0; i < n; i++) ";
    private static final String J = "for (j = 0; j < m; j++) ";

    @Test
    void anInterchangeMustKeepDependences() {
        String along = "a[(i + 1)*64 + j + 1] = a[i*64 + j] * 2.0;";
        String across = "a[(i + 1)*64 + j] = a[i*64 + j + 1] * 2.0;";
        assertSame(I + J + along, J + I + along);
        assertThat(different(I + J + across, J + I + across))
                .containsPattern(
                        "with n = \\d, m = \\d.*: a\\[128] should hold fmul\\(fmul\\(a\\[2].* but holds fmul\\(a\\[65]");
    }

    @Test
    void onlyIntegerAndReassociableSumsHaveNoOrder() {
        for (String step : List.of(
                "c[0] +.nsw c[#]", "c[0] - c[#]", "c[0] * c[#]", "c[0] ^ c[#]", "c[0] & c[#]", "umin(c[0], c[#])")) {
            assertSame(
                    I + "c[0] = " + step.replace("#", "i + 1") + ";", I + "c[0] = " + step.replace("#", "n - i") + ";");
        }
        assertSame(
                I + "a[0] = a[0] +.reassoc b[i];",
                "float s = -0.0;" + I + "s = s +.reassoc b[n - 1 - i]; if (n > 0) a[0] = s +.reassoc a[0];");
        assertThat(different(I + "a[0] = a[0] + b[i];", I + "a[0] = a[0] + b[n - 1 - i];"))
                .contains("a[0] should hold");
        assertThat(different(I + "c[0] = c[0] + c[i + 1];", I + "c[0] = c[0] - c[i + 1];"))
                .contains("c[0] should hold");
    }

    @Test
    void constantsThatCancelLeaveTheValue() {
        assertSame(I + "c[i] = (c[i] ^ 5) ^ 5;", I + "c[i] = c[i];");
        assertThat(different(I + "c[i] = (c[i] ^ 5) ^ 4;", I + "c[i] = c[i];")).contains("should hold");
    }

    @Test
    void resultsAreCompared() {
        assertThat(different("-> s float s = 0.0;" + I + "s = a[i];", "-> s float s = 0.0;" + I + "s = a[n - 1 - i];"))
                .contains("the result s");
    }

    @Test
    void accessesOfDifferentWidthsOverlap() {
        assertThat(different("c[0] = n; at<i8>(c + 3) = 77;", "at<i8>(c + 3) = 77; c[0] = n;"))
                .contains("c[3] should hold 77");
        assertSame("c[0] = n; at<i8>(c + 4) = 77;", "at<i8>(c + 4) = 77; c[0] = n;");
    }

    @Test
    void opaqueStatementsKeepTheirOrderAndTheirMemory() {
        assertSame(I + "opaque @f(i);", "for (k = 1; k < n + 1; k++) opaque @f(k - 1);");
        assertThat(different("opaque @f(); opaque @g();", "opaque @g(); opaque @f();"))
                .contains("opaque statement 1");
        assertThat(different("a[0] = 1.0; opaque @f();", "opaque @f(); a[0] = 1.0;"))
                .contains("opaque statement 1");
        assertThat(different("opaque @f(); b[0] = a[0];", "float x = a[0]; opaque @f(); b[0] = x;"))
                .contains("b[0]");
        assertThat(different("opaque @f();", "")).contains("1 opaque statements should run");
    }

    @Test
    void theNewTreeTouchesNothingNew() {
        assertThat(different(I + "a[i] = 0.0;", I + "a[i] = 0.0; b[0] = b[0];"))
                .containsPattern("stores to b\\[0]|loads b\\[0]");
        assertThat(different(I + "if (b[i] > 0.0) a[i] = 0.0;", I + "a[i] = select(b[i] > 0.0, 0.0, a[i]);"))
                .contains("the new tree");
        assertThat(different("b[0] = a[0];", "b[0] = a[0]; a[0] = a[0];")).contains("stores to a[0]");
        assertThat(different("b[0] = a[0];", "b[0] = a[0]; float x = a[100];")).contains("loads a[100]");
    }

    @Test
    void valuesPassThroughScratchMemory() {
        String direct = I + "if (b[i] > 0.0) a[i] = b[i];";
        String staged = "assume SIZE n <= 8; scratch (i8 *t, 8, max(#, 0)) {" + I + "t[i] = zext<i8>(b[i] > 0.0);" + I
                + "if (trunc<i1>(t[i])) a[i] = b[i]; }";
        assertSame(direct, staged.replace("#", "n"));
        assertThat(different(direct, staged.replace("#", "n - 1"))).contains("of scratch memory");
    }

    @Test
    void aForgottenAssumptionShows() {
        String cell = "a[i*p + j] = a[i*p + j] * b[i];";
        assertSame(I + J + cell, "assume ROW p >= m;" + J + I + cell);
        assertThat(different(I + J + cell, J + I + cell)).contains("should hold");
        String flat = "for (k = 0; k < n*m; k++) a[k] = 1.0;";
        assertSame("known n > 0;" + I + J + "a[i*p + j] = 1.0;", "assume PITCH p == m;" + flat);
        assertThat(different("known n > 0;" + I + J + "a[i*p + j] = 1.0;", flat))
                .contains("a[");
    }

    @Test
    void arraysOverlapWhereTheyMay() {
        String forward = I + "a[i] = b[i];";
        String backward = I + "a[n - 1 - i] = b[n - 1 - i];";
        assertSame(forward, backward);
        assertThat(compare(forward, backward, true).toString()).containsPattern("b = a \\+ -?4 bytes");
        assertThat(compare(forward, "assume OVERLAP outside(a - b, -4*n, 4*n);" + backward, true))
                .isInstanceOf(Validation.Same.class);
        assertThat(compare(forward, "assume OVERLAP outside(a - b, 4 - 4*n, 4*n);" + backward, true))
                .isInstanceOf(Validation.Different.class);
    }

    @Test
    void sizesReachBothArmsAndLaterTiles() {
        String plain = I + "a[i] = b[i];";
        String tiles =
                "for (t = 0; t < floordiv(n + 63, 64); t++) for (i = 64*t; i < min(n, 64*t + #); i++) a[i] = b[i];";
        assertSame(plain, tiles.replace("#", "64"));
        assertThat(different(plain, tiles.replace("#", "63"))).contains("a[63]");
        assertThat(different(plain, "version (SIZE min(n, m) >= 100) {" + I + "a[i] = 0.0; } else {" + plain + "}"))
                .contains("a[0]");
        assertThat(different(plain, "version (SIZE n < 100) {" + plain + "}")).contains("a[0]");
    }

    @Test
    void codeOutOfReachIsUndecided() {
        String plain = I + "a[i] = b[i];";
        assertThat(compare(plain, "version (SIZE n >= 9000000) { a[0] = 0.0; } else {" + plain + "}", false))
                .isInstanceOf(Validation.Undecided.class)
                .asString()
                .contains("reach the new code");
        assertThat(compare(plain, "assume SIZE n >= 9000000;" + plain, false)).isInstanceOf(Validation.Undecided.class);
    }

    @Test
    void lanesRunInLockStepButCarryScalarsInOrder() {
        String distant = I + "a[i + 4] = a[i] * 2.0;";
        assertSame(distant, "vector 4 " + distant);
        assertThat(different(distant, "vector 8 " + distant)).contains("in lanes, the load of a[4]");
        String recurrence = I + "{ float y = b[i]; a[i] = y - x; x = y; }";
        assertSame("float x = 0.0;" + recurrence, "float x = 0.0; vector " + recurrence);
        String stores = I + "{ a[i] = 1.0; a[i + 1] = 2.0; }";
        assertThat(different(stores, "vector " + stores)).contains("a[1] should hold");
        String skewed = I + J + "a[64*(j + 1) + i] = a[64*j + i + 1];";
        assertThat(different(skewed, "vector " + skewed)).contains("in lanes");
    }

    @Test
    void indirectSubscriptsCollideUnlessTheLoopIsParallel() {
        String backward = I + "a[c[n - 1 - i]] = b[n - 1 - i];";
        assertThat(different(I + "a[c[i]] = b[i];", backward)).contains("should hold");
        assertSame(I + "[parallel] a[c[i]] = b[i];", backward);
    }

    @Test
    void uncountedLoopsFollowTheData() {
        String search = "-> k i32 k = 0; do { k = k + 1; } while (c[k] != #);";
        assertSame(search.replace("#", "0"), search.replace("#", "0"));
        assertThat(different(search.replace("#", "0"), search.replace("#", "1")))
                .contains("the result k");
    }

    private static void assertSame(String before, String after) {
        assertThat(compare(before, after, false)).isInstanceOf(Validation.Same.class);
    }

    private static String different(String before, String after) {
        Validation validation = compare(before, after, false);
        assertThat(validation).isInstanceOf(Validation.Different.class);
        return validation.toString();
    }

    private static Validation compare(String before, String after, boolean mayOverlap) {
        NestText.Parsed old = NestText.read(HEADER + before);
        Nest changed = old.sibling(HEADER + after);
        TreeVerifier.verify(old.nest());
        TreeVerifier.verify(changed);
        return Validator.compare(old.nest(), changed, (first, second) -> mayOverlap);
    }
}
