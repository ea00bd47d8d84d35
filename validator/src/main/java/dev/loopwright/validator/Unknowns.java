package dev.loopwright.validator;

import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The symbols of two trees that need numbers.
 *
 * @param sizes the integer parameters of polynomials
 * @param arrays the pointer parameters of polynomials
 * @param scalars the scalars of polynomials
 */
record Unknowns(List<Value> sizes, List<Value> arrays, Set<Scalar> scalars) {
    static Unknowns of(Nest before, Nest after) {
        List<Operand> operands = new ArrayList<>();
        for (Nest nest : List.of(before, after)) {
            conditionsOf(nest).forEach(condition -> operands.addAll(condition.operands()));
            Trees.all(nest.body()).forEach(node -> operands.addAll(node.operands()));
        }
        Set<Symbol> symbols = new TreeSet<>();
        for (Operand operand : operands) {
            if (operand instanceof Operand.Index index) {
                symbols.addAll(index.value().symbols());
            }
        }
        Set<Value> sizes = new LinkedHashSet<>();
        Set<Value> arrays = new LinkedHashSet<>();
        Set<Scalar> scalars = new LinkedHashSet<>();
        for (Symbol symbol : symbols) {
            if (symbol instanceof Symbol.Parameter parameter && !(parameter.value() instanceof Value.Int)) {
                (parameter.isPointer() ? arrays : sizes).add(parameter.value());
            } else if (symbol instanceof Symbol.Variable variable) {
                scalars.add(variable.scalar());
            }
        }
        return new Unknowns(List.copyOf(sizes), List.copyOf(arrays), scalars);
    }

    /** What holds whenever the nest's tree runs. */
    static List<Condition> conditionsOf(Nest nest) {
        return Stream.concat(
                        nest.setting().known().stream(),
                        nest.assumptions().stream().map(Assumption::condition))
                .toList();
    }
}
