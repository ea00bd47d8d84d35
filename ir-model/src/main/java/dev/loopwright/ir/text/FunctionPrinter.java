package dev.loopwright.ir.text;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prints a function's blocks. Every value and block gets a name, since LLVM 15 allows no gaps among numbered ones. */
final class FunctionPrinter {
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[^-a-zA-Z$._0-9]");

    private final Map<Object, String> names = new HashMap<>();
    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> suffixes = new HashMap<>();

    private FunctionPrinter(Function function, Set<String> typeNames) {
        typeNames.forEach(type -> taken.add(type.substring(1)));
        for (Local argument : function.arguments()) {
            names.put(argument, argument.name());
            taken.add(argument.name());
        }
        for (Block block : function.blocks()) {
            assign(block, block.name(), "b");
            block.instructions().stream()
                    .map(Instruction::result)
                    .filter(Objects::nonNull)
                    .forEach(result -> assign(result, result.name(), "v"));
        }
    }

    static String body(Function function, Set<String> typeNames) {
        FunctionPrinter printer = new FunctionPrinter(function, typeNames);
        return function.blocks().stream().map(printer::block).collect(Collectors.joining("\n"));
    }

    private void assign(Object named, String hint, String prefix) {
        String plain = NEEDS_QUOTES.matcher(hint).replaceAll("");
        String stem = plain.isEmpty() || plain.charAt(0) == '-' || Character.isDigit(plain.charAt(0))
                ? prefix + plain
                : plain;
        String name = stem;
        while (!taken.add(name)) {
            name = stem + "." + suffixes.merge(stem, 1, Integer::sum);
        }
        names.put(named, name);
    }

    private String block(Block block) {
        StringBuilder text = new StringBuilder(names.get(block) + ":\n");
        for (Instruction instruction : block.instructions()) {
            text.append("  ")
                    .append(instruction.result() == null ? "" : name(instruction.value()) + " = ")
                    .append(operation(instruction));
            instruction
                    .attachments()
                    .byKind()
                    .forEach((kind, node) ->
                            text.append(", !").append(kind).append(' ').append(node));
            text.append('\n');
        }
        return text.toString();
    }

    private String name(Object value) {
        return value instanceof Local || value instanceof Block
                ? "%" + Objects.requireNonNull(names.get(value), value::toString)
                : value.toString();
    }

    private String typed(Value value) {
        return value.type() + " " + name(value);
    }

    private String all(Instruction instruction) {
        return instruction.operands().stream().map(this::typed).collect(Collectors.joining(", "));
    }

    private static String each(int from, int to, String separator, IntFunction<String> entry) {
        return IntStream.range(from, to).mapToObj(entry).collect(Collectors.joining(separator));
    }

    private static String aligned(int align) {
        return align == 0 ? "" : ", align " + align;
    }

    private String operation(Instruction it) {
        Operation operation = it.operation();
        int count = it.operands().size();
        Type type = it.result() == null ? Type.VOID : it.value().type();
        if (operation instanceof Operation.Simple simple) {
            return simple.opcode() + " " + simple.flags()
                    + switch (simple.opcode().form()) {
                        case BINARY -> typed(it.operand(0)) + ", " + name(it.operand(1));
                        case CAST -> all(it) + " to " + type;
                        case LIST -> all(it);
                    };
        } else if (operation instanceof Operation.Compare compare) {
            return (compare.comparison().isFloating() ? "fcmp " : "icmp ") + compare.flags() + compare.comparison()
                    + " " + typed(it.operand(0)) + ", " + name(it.operand(1));
        } else if (operation instanceof Operation.Gep gep) {
            return "getelementptr " + gep.flags() + gep.source() + ", " + all(it);
        } else if (operation instanceof Operation.Load load) {
            return "load " + type + ", " + all(it) + aligned(load.align());
        } else if (operation instanceof Operation.Store store) {
            return "store " + all(it) + aligned(store.align());
        } else if (operation instanceof Operation.Alloca alloca) {
            return "alloca " + alloca.allocated() + (count == 0 ? "" : ", " + all(it)) + aligned(alloca.align());
        } else if (operation instanceof Operation.Phi) {
            return "phi " + operation.flags() + type + " "
                    + each(
                            0,
                            count,
                            ", ",
                            i -> "[ " + name(it.operand(i)) + ", "
                                    + name(it.blocks().get(i)) + " ]");
        } else if (operation instanceof Operation.Branch) {
            return "br " + (count == 0 ? "" : all(it) + ", ")
                    + each(
                            0,
                            it.blocks().size(),
                            ", ",
                            i -> "label " + name(it.blocks().get(i)));
        } else if (operation instanceof Operation.Return) {
            return "ret " + (count == 0 ? "void" : all(it));
        } else if (operation instanceof Operation.Switch) {
            IntFunction<String> arm =
                    i -> typed(it.operand(i)) + ", label " + name(it.blocks().get(i));
            return "switch " + arm.apply(0) + " [ " + each(1, count, " ", arm) + " ]";
        } else if (operation instanceof Operation.Call call) {
            List<String> attributes = call.argumentAttributes();
            return call.marker() + "call " + call.flags() + call.prefix() + type + " @" + call.callee() + "("
                    + each(
                            0,
                            count,
                            ", ",
                            i -> it.operand(i).type() + " " + (i < attributes.size() ? attributes.get(i) : "")
                                    + name(it.operand(i)))
                    + ")" + call.suffix();
        }
        return verbatim((Operation.Verbatim) operation, it);
    }

    private String verbatim(Operation.Verbatim verbatim, Instruction instruction) {
        Iterator<Value> operands = instruction.operands().iterator();
        Iterator<Block> blocks = instruction.blocks().iterator();
        StringBuilder text = new StringBuilder(verbatim.pieces().get(0));
        for (int i = 0; i < verbatim.holes().size(); i++) {
            text.append(name(
                            verbatim.holes().get(i) == Operation.Verbatim.Hole.BLOCK ? blocks.next() : operands.next()))
                    .append(verbatim.pieces().get(i + 1));
        }
        return text.toString();
    }
}
