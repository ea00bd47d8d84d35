package dev.loopwright.validator;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.text.NestText;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class TreeVerifierTest {
    private static final String HEADER = "nest (i32 n, float *a, float *b)\n";

    private final Nest nest = NestText.parse(HEADER + "for (i = 0; i < n; i++) {\na[i] = b[i] * 2.0; }");
    private final Node.Loop loop = (Node.Loop) nest.body().get(0);
    private final Node.Load load = (Node.Load) loop.body().get(0);
    private final Node.Compute product = (Node.Compute) loop.body().get(1);
    private final Node.Store store = (Node.Store) loop.body().get(2);

    @Test
    void aScalarNeedsAnAssignmentOnSomePath() {
        Nest carried = NestText.parse(HEADER + "float x; for (i = 0; i < n; i++) { if (i > 0) a[i] = x; x = b[i]; }");
        assertThatCode(() -> TreeVerifier.verify(carried)).doesNotThrowAnyException();
        assertInvalid(
                NestText.parse(HEADER + "if (n > 0) float x = 1.0; else a[0] = x;"),
                "x is read, but no path assigns it before");
        assertInvalid(NestText.parse("nest () -> x float x;"), "the result x is never assigned");
    }

    @Test
    void aCounterStaysInItsLoop() {
        assertInvalid(nest.withBody(loop.body()), "nest:3:8: i is used outside its scope");
        assertInvalid(nest.withBody(List.of(loop.withBody(List.of(loop)))), "i is bound again inside its own scope");
        assertInvalid(
                nest.withBody(List.of(loop.withBounds(Polynomial.ZERO, Polynomial.of(loop.counter())))),
                "i stands in the bounds of its own loop");
        assertInvalid(
                nest.withBody(List.of(new Node.VectorLoop(loop, loop.body(), OptionalInt.of(4)))),
                "i is used outside its scope");
    }

    @Test
    void aBufferStaysInItsScratchNode() {
        Nest scratch = NestText.parse(HEADER + "scratch (float *t, 4) { t[0] = 1.0; }");
        assertInvalid(scratch.withBody(scratch.body().get(0).bodies().get(0)), "t is used outside its scope");
        assertInvalid(
                NestText.parse(HEADER + "scratch (float *t, 4, 8) {}"), "scratch memory of 4 bytes cannot need 8");
    }

    @Test
    void typesAgree() {
        Scalar integer = new Scalar("k", Type.I32);
        Operand one = Operand.of(Type.I32, 1);
        Origin origin = load.origin();
        assertInvalid(inLoop(new Node.Load(integer, load.access(), origin)), "has type float, not i32");
        assertInvalid(inLoop(new Node.Store(store.access(), one, origin)), "the stored value has type i32, not float");
        assertInvalid(inLoop(new Node.Copy(integer, load.target(), origin)), "the value of k has type float, not i32");
        assertInvalid(
                inLoop(new Node.Compute(integer, product.operation(), product.operands(), origin)),
                "fmul cannot make i32");
        assertInvalid(
                inLoop(new Node.Compute(integer, Operation.of(Comparison.EQ), List.of(one, one), origin)),
                "eq cannot make i32");
        assertInvalid(inLoop(new Node.Compute(integer, new Operation.Load(4), List.of(), origin)), "is no computation");
        assertInvalid(
                inLoop(new Node.If(new Condition.Truth(one, true), List.of(), List.of(), origin)),
                "the condition has type i32");
        assertInvalid(
                inLoop(new Node.Repeat(List.of(), one, LoopHints.NONE, origin.location(), origin)),
                "the condition has type i32");
        Polynomial floating = Polynomial.of(new Symbol.Variable(load.target(), false));
        assertInvalid(
                inLoop(new Node.Copy(integer, new Operand.Index(floating, Type.I32), origin)),
                "stands in a polynomial, but has type float");
        assertInvalid(
                inLoop(new Node.Copy(load.target(), new Operand.Index(Polynomial.ONE, Type.FLOAT), origin)),
                "1 cannot have type float");
    }

    @Test
    void anAccessHasOneBaseAndAnAlignment() {
        Access twice = new Access(store.access().base(), load.access().address(), Type.FLOAT, 4, 4);
        assertInvalid(inLoop(new Node.Load(load.target(), twice, load.origin())), "exactly one base");
        Access odd = new Access(store.access().base(), Polynomial.ZERO, Type.FLOAT, 4, 3);
        assertInvalid(inLoop(new Node.Load(load.target(), odd, load.origin())), "a power of two");
    }

    @Test
    void versionsAssumeSomethingAndVectorsHaveLanes() {
        assertInvalid(NestText.parse(HEADER + "version () {}"), "must assume something");
        assertInvalid(NestText.parse(HEADER + "vector 0 for (i = 0; i < n; i++) {}"), "must have lanes");
    }

    @Test
    void aNestAssumesOnlyInvariants() {
        Condition small = Condition.less(Polynomial.of(loop.counter()), Polynomial.of(9));
        assertInvalid(
                nest.assuming(List.of(new Assumption(Assumption.Kind.ROW, small))),
                "assumes 8 >= i, which is not invariant");
    }

    private Nest inLoop(Node node) {
        return nest.withBody(List.of(loop.withBody(List.of(load, node))));
    }

    private static void assertInvalid(Nest nest, String message) {
        assertThatThrownBy(() -> TreeVerifier.verify(nest))
                .isInstanceOf(InvalidTreeException.class)
                .hasMessageContaining(message);
    }
}
