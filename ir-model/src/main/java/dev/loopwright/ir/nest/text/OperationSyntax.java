package dev.loopwright.ir.nest.text;

import static java.util.stream.Collectors.joining;

import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Flag;
import dev.loopwright.ir.Flags;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The names of operations, in both directions: {@code udiv}, {@code ult}, {@code folt}, {@code sqrt}, {@code @expf}. */
final class OperationSyntax {
    /** These may go without {@code @llvm.} and their type. */
    private static final Set<String> INTRINSICS = Set.of(
            "abs",
            "ceil",
            "copysign",
            "ctpop",
            "fabs",
            "floor",
            "fma",
            "fmuladd",
            "maxnum",
            "minnum",
            "smax",
            "smin",
            "sqrt",
            "umax",
            "umin");

    private OperationSyntax() {}

    static String nameOf(Operation operation) {
        if (operation instanceof Operation.Simple simple) {
            return simple.opcode().toString();
        } else if (operation instanceof Operation.Compare compare) {
            return (compare.comparison().isFloating() ? "f" : "") + compare.comparison();
        } else if (operation instanceof Operation.Gep) {
            return "gep";
        }
        String callee = operation instanceof Operation.Verbatim verbatim
                        && verbatim.callee().isEmpty()
                ? verbatim.opcode()
                : operation.callee();
        return INTRINSICS.stream()
                .filter(name -> callee.matches("llvm\\." + name + "\\.[if]\\d+"))
                .findFirst()
                .orElse("@" + (callee.isEmpty() ? "unknown" : callee.replaceAll("[^\\w.$]", "_")));
    }

    /** @param type the result of an intrinsic, or what a {@code gep} steps over */
    static Optional<Operation> parse(String name, Flags flags, Type type) {
        if (name.startsWith("@") || INTRINSICS.contains(name)) {
            String callee = name.startsWith("@") ? name.substring(1) : "llvm." + name + TypeSyntax.suffix(type);
            return Optional.of(new Operation.Call(callee, flags, List.of()));
        }
        return Stream.<Stream<Operation>>of(
                        Stream.of(new Operation.Gep(type, flags)),
                        Arrays.stream(Opcode.values()).map(opcode -> new Operation.Simple(opcode, flags)),
                        Arrays.stream(Comparison.values()).map(comparison -> new Operation.Compare(comparison, flags)))
                .flatMap(each -> each)
                .filter(each -> nameOf(each).equals(name))
                .findFirst();
    }

    static Flags parseFlags(Tokens tokens) {
        Set<Flag> flags = new HashSet<>();
        while (tokens.accept(".")) {
            flags.add(tokens.oneOf(Flag.values(), "a flag"));
        }
        return new Flags(flags);
    }

    static String print(Flags flags) {
        return flags.members().stream().sorted().map(flag -> "." + flag).collect(joining());
    }
}
