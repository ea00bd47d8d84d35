package dev.loopwright.ir.nest.text;

import static java.util.stream.Collectors.joining;

import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.List;
import java.util.Optional;

/** Writes operands, with the statements that are folded into them. */
final class ExpressionPrinter {
    private static final int TIGHTEST = 9;

    private final Names names;
    private final Folding folding;
    private final PolynomialPrinter polynomials;

    ExpressionPrinter(Names names, Folding folding) {
        this.names = names;
        this.folding = folding;
        this.polynomials = new PolynomialPrinter(names, this::inPolynomial);
    }

    PolynomialPrinter polynomials() {
        return polynomials;
    }

    /** A sign would make a computation a part of the polynomial, so it is written as a call. */
    private String inPolynomial(Scalar scalar) {
        return folding.definitionOf(scalar).orElse(null) instanceof Node.Compute compute
                ? call(compute.operation(), compute)
                : of(scalar, TIGHTEST, false);
    }

    String of(Condition condition) {
        if (condition instanceof Condition.Truth truth) {
            return truth.expected() ? of(truth.value()) : "!" + of(truth.value(), TIGHTEST, true);
        }
        return condition instanceof Condition.Sign sign
                ? polynomials.of(sign)
                : polynomials.of((Condition.Outside) condition);
    }

    /** For a place that tells the type. */
    String of(Operand operand) {
        return of(operand, 0, true);
    }

    /**
     * @param precedence the loosest sign that needs no parentheses
     * @param typeIsClear whether a literal can go without its type
     */
    private String of(Operand operand, int precedence, boolean typeIsClear) {
        String cast = "(" + TypeSyntax.print(operand.type()) + ")";
        if (operand instanceof Scalar scalar) {
            return folding.definitionOf(scalar)
                    .map(node -> valueOf(node, precedence))
                    .orElseGet(() -> names.read(scalar));
        } else if (operand instanceof Operand.Index index && !isConstant(index)) {
            String text = polynomials.of(index.value());
            return cast + (text.matches("\\w+") ? text : "(" + text + ")");
        }
        Value value = operand instanceof Operand.Index index
                ? Value.of((Type.Int) index.type(), index.value().constantTerm().longValue())
                : ((Operand.Invariant) operand).value();
        if (!isConstant(operand)) {
            return names.of(value);
        }
        String text = TypeSyntax.print(value);
        return typeIsClear && !text.startsWith("'") ? text : cast + text;
    }

    private static boolean isConstant(Operand operand) {
        return operand instanceof Operand.Index index
                ? index.value().isConstant() && index.type() instanceof Type.Int
                : operand instanceof Operand.Invariant invariant
                        && (invariant.value() instanceof Value.Int || invariant.value() instanceof Value.Literal);
    }

    /** What a load or a computation assigns. */
    String valueOf(Node node, int precedence) {
        if (node instanceof Node.Load load) {
            return polynomials.of(load.access());
        }
        Node.Compute compute = (Node.Compute) node;
        Optional<Operator> operator = Operator.named(OperationSyntax.nameOf(compute.operation()))
                .filter(each -> suits(each, compute.operands()));
        if (operator.isEmpty()) {
            return call(compute.operation(), compute);
        }
        int own = operator.get().precedence;
        String text = of(compute.operands().get(0), own, true) + " " + operator.get().sign
                + OperationSyntax.print(compute.operation().flags()) + " "
                + of(compute.operands().get(1), own + 1, true);
        return own < precedence ? "(" + text + ")" : text;
    }

    /** Not where the sign would parse as a polynomial, or as a condition on polynomials. */
    private static boolean suits(Operator operator, List<Operand> operands) {
        if (operands.size() != 2 || operands.stream().allMatch(ExpressionPrinter::isConstant)) {
            return false;
        }
        return operands.get(0).type() instanceof Type.Floating
                || (!operator.compares() && operands.stream().anyMatch(Scalar.class::isInstance));
    }

    String call(Operation operation, Node node) {
        String name = OperationSyntax.nameOf(operation);
        List<Operand> operands = node.operands();
        Optional<Type> result = node.assigned().map(Scalar::type);
        Optional<Type> implied = operands.stream()
                .skip(operation.is(Opcode.SELECT) ? 1 : 0)
                .map(Operand::type)
                .findFirst();
        Optional<Type> written = operation instanceof Operation.Gep gep
                ? Optional.of(gep.source())
                : result.filter(type ->
                        !(operation instanceof Operation.Compare) && (name.startsWith("@") || !implied.equals(result)));
        return name
                + written.map(type -> "<" + TypeSyntax.print(type) + ">").orElse("")
                + OperationSyntax.print(operation.flags())
                + operands.stream().map(operand -> of(operand, 0, false)).collect(joining(", ", "(", ")"));
    }
}
