package dev.loopwright.analysis.canon;

import dev.loopwright.ir.DebugInfo;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.GepOffsets;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Label;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.FlowGraph;
import dev.loopwright.ir.nest.Lvalue;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Labels the values of a function with the variables and fields that they stand for. */
final class SourceNames {
    private static final Pattern RECORD = Pattern.compile("[^!]*dbg[._](value|declare|assign)\\([^!]*%,"
            + " (?:metadata )?(!\\d+), (?:metadata )?!DIExpression\\(([^)]*)\\)(?:.*, (!\\d+)\\))?.*");
    private static final Pattern ASSIGNED = Pattern.compile(
            "[^!]*dbg[._]assign\\([^!]*, (?:metadata )?(!\\d+), .*ptr %, (?:metadata )?!DIExpression\\(\\).*");
    private static final Pattern FRAGMENT = Pattern.compile("DW_OP_LLVM_fragment, (\\d{1,9}), (\\d{1,9})");
    private static final Pattern WIDENED = Pattern.compile("(DW_OP_LLVM_convert, \\d+, \\w+, )*(DW_OP_stack_value)?");
    /** Clang names an argument or a stack slot after its variable, and LLVM adds a number for each phi of that slot. */
    private static final Pattern DECLARED = Pattern.compile("([a-zA-Z_]\\w*)(\\.addr)?");

    private static final Pattern PROMOTED =
            Pattern.compile("([a-zA-Z_]\\w*)(\\.addr)?\\.0\\d*(\\.(lcssa|i|us|ph|be)\\d*)*");
    private static final Pattern CLANGS_OWN = Pattern.compile("(retval|tmp|vla|coerce|saved_stack|_[A-Z_]\\w*)\\d*");

    private final Function function;
    private final DebugInfo debugInfo;
    private final Map<Local, Integer> depths = new HashMap<>();

    private SourceNames(Function function) {
        this.function = function;
        this.debugInfo = function.metadata().debugInfo();
    }

    /** Also drops the debug records that were there only for this. */
    static void apply(Function function) {
        SourceNames names = new SourceNames(function);
        List<Instruction> records =
                function.instructions().stream().filter(Instruction::isDebug).toList();
        DebugInfo.Author author = records.isEmpty() ? names.debugInfo.author() : DebugInfo.Author.OTHER_COMPILER;
        Stream.concat(
                        function.arguments().stream(),
                        function.instructions().stream()
                                .map(Instruction::result)
                                .filter(Objects::nonNull))
                .forEach(value -> value.setLabel(byName(value, author)));
        records.forEach(names::read);
        FlowGraph.of(function).order().forEach(block -> block.instructions().forEach(names::derive));
        if (names.debugInfo.isOnlyForNames()) {
            function.blocks().forEach(block -> block.removeIf(Instruction::isDebug));
        }
    }

    private static Label byName(Local value, DebugInfo.Author author) {
        Instruction definition = value.definition();
        boolean slot = definition != null && definition.operation() instanceof Operation.Alloca;
        Matcher name = (definition != null && definition.isPhi() ? PROMOTED : DECLARED).matcher(value.name());
        if (author == DebugInfo.Author.PERSON && Character.isLetter(value.name().charAt(0))) {
            return Label.ofValue(value.name(), Optional.empty());
        } else if (author != DebugInfo.Author.CLANG
                || !(definition == null || slot || definition.isPhi())
                || !name.matches()
                || CLANGS_OWN.matcher(name.group(1)).matches()) {
            return Label.NONE;
        } else if (!slot) {
            return Label.ofValue(name.group(1), Optional.empty());
        }
        // Digits may be there only to tell two variables apart.
        return name.group(1).matches(".*\\d") && name.group(2) == null
                ? Label.NONE
                : Label.ofObject(name.group(1), Optional.empty());
    }

    private void read(Instruction record) {
        if (!(record.operation() instanceof Operation.Verbatim verbatim)
                || record.operands().isEmpty()) {
            return;
        }
        String text = String.join("%", verbatim.pieces());
        Matcher assigned = ASSIGNED.matcher(text);
        if (assigned.matches()) {
            debugInfo
                    .variable(assigned.group(1))
                    .ifPresent(variable -> offer(
                            record.operand(record.operands().size() - 1),
                            Label.ofObject(variable.text(), variable.type()),
                            0));
        }
        Matcher parts = RECORD.matcher(text);
        if (parts.matches()) {
            String location = record.attachments().get("dbg").orElse(Objects.requireNonNullElse(parts.group(4), ""));
            debugInfo
                    .variable(parts.group(2))
                    .flatMap(variable -> part(
                            variable,
                            parts.group(1).equals("declare"),
                            countsDown(record.operand(0), parts.group(3)) ? "" : parts.group(3)))
                    .ifPresent(label -> offer(record.operand(0), label, debugInfo.inlineDepth(location)));
        }
    }

    /** LLVM counts {@code for (y = n - 1; y >= 0; y--)} from n, and describes y only for the next iteration. */
    private static boolean countsDown(Value value, String expression) {
        Instruction step = Instruction.defining(value);
        return step != null
                && step.operation().is(Opcode.ADD)
                && step.operand(1) instanceof Value.Int by
                && expression.equals("DW_OP_constu, " + -by.value() + ", DW_OP_minus, DW_OP_stack_value")
                && Stream.ofNullable(Instruction.defining(step.operand(0)))
                        .anyMatch(phi -> phi.isPhi() && phi.operands().contains(value));
    }

    /** What a value is of the variable, by the record's expression. */
    private static Optional<Label> part(Label variable, boolean isAddress, String expression) {
        Label object = Label.ofObject(variable.text(), variable.type());
        Matcher fragment = FRAGMENT.matcher(expression);
        if (expression.equals(isAddress ? "" : "DW_OP_deref")) {
            return Optional.of(object);
        } else if (!isAddress && fragment.matches()) {
            return field(
                    object,
                    Integer.parseInt(fragment.group(1)) / Byte.SIZE,
                    Integer.parseInt(fragment.group(2)) / Byte.SIZE);
        }
        return Optional.of(variable)
                .filter(whole -> !isAddress && WIDENED.matcher(expression).matches());
    }

    /** A helper that was inlined has its own name for what its caller passed. */
    private void offer(Value value, Label label, int depth) {
        if (value instanceof Local local && depth < depths.getOrDefault(local, Integer.MAX_VALUE)) {
            depths.put(local, depth);
            local.setLabel(label);
        }
    }

    private void derive(Instruction it) {
        Operation operation = it.operation();
        if (operation instanceof Operation.Store
                && it.operand(0) instanceof Local stored
                && !stored.label().isFromSource()
                && it.operand(1) instanceof Local slot
                && slot.label().isAddress()
                && slot.label()
                        .type()
                        .filter(type -> type.element().isPresent())
                        .isEmpty()) {
            contents(slot, 0, stored.type()).ifPresent(stored::setLabel);
        } else if (it.result() == null || it.value().label().isFromSource()) {
            return;
        } else if (operation instanceof Operation.Load) {
            contents(it.operand(0), 0, it.value().type()).ifPresent(it.value()::setLabel);
        } else if (Stream.of(Opcode.ZEXT, Opcode.SEXT, Opcode.FREEZE).anyMatch(operation::is)
                && it.operand(0) instanceof Local source) {
            it.value().setLabel(source.label());
        }
    }

    /** What lies at a constant offset from a pointer. */
    private Optional<Label> contents(Value pointer, long offset, Type type) {
        Label label = pointer instanceof Value.Global global
                ? function.globals().labelOf(global.name())
                : pointer instanceof Local local ? local.label() : Label.NONE;
        Instruction definition = Instruction.defining(pointer);
        if (label.isFromSource() && label.isAddress() && label.type().isEmpty()) {
            return Optional.of(Label.ofValue(label.text(), Optional.empty()))
                    .filter(whole -> offset == 0 && isScalar(pointer, type));
        } else if (label.isFromSource()) {
            return label.type()
                    .flatMap(known -> field(label, offset, (int)
                            function.layout().storeSize(type).orElse(0)));
        } else if (pointer instanceof Value.ConstantGep gep) {
            return behind(gep.gep(), gep.operands(), offset, type);
        }
        return definition != null && definition.operation() instanceof Operation.Gep gep
                ? behind(gep, definition.operands(), offset, type)
                : Optional.empty();
    }

    private static boolean isScalar(Value slot, Type type) {
        Instruction definition = Instruction.defining(slot);
        return definition != null
                && definition.operation() instanceof Operation.Alloca alloca
                && alloca.allocated().equals(type);
    }

    private Optional<Label> behind(Operation.Gep gep, List<Value> operands, long offset, Type type) {
        return GepOffsets.of(function.layout(), gep, operands)
                .filter(offsets -> offsets.scaled().isEmpty())
                .flatMap(offsets ->
                        contents(operands.get(0), offset + offsets.constant().longValue(), type));
    }

    private static Optional<Label> field(Label base, long offset, int size) {
        return Lvalue.at(base.text(), base, Polynomial.of(offset), size, new Notation())
                .filter(found -> found.type().isPresent())
                .map(found -> Label.ofValue(found.text(), found.type()));
    }
}
