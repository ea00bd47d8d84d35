package dev.loopwright.ir.text;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Flags;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads one instruction of a kind that the model knows, without its result's name and its attachments. */
final class InstructionReader {
    record Parsed(Operation operation, Type type, List<Value> operands, List<Block> blocks) {}

    private static final Map<String, Opcode> OPCODES =
            Stream.of(Opcode.values()).collect(Collectors.toMap(Opcode::toString, opcode -> opcode));
    private static final Set<String> CONSTANT_WORDS = Set.of(
            "true", "false", "null", "undef", "poison", "zeroinitializer", "none", "getelementptr", "splat", "c");

    private final Cursor in;
    private final ValueReader values;
    private final List<Value> operands = new ArrayList<>();
    private final List<Block> blocks = new ArrayList<>();
    private Type type = Type.VOID;

    private InstructionReader(Cursor in, Scope scope) {
        this.in = in;
        this.values = new ValueReader(scope);
    }

    static Parsed read(Cursor in, Scope scope) {
        InstructionReader reader = new InstructionReader(in, scope);
        Operation operation = reader.operation();
        if (in.peek().is(",") && in.peek(1).kind() == Token.Kind.WORD) {
            throw new Unfamiliar();
        }
        if (!in.atEnd()) {
            throw in.peek().unexpected("the end of the instruction");
        }
        return new Parsed(operation, reader.type, reader.operands, reader.blocks);
    }

    private Operation operation() {
        Token name = in.take();
        String marker = name.is("notail") ? "notail " : "";
        if (name.is("tail") || name.is("notail")) {
            name = in.take();
        }
        Flags flags = ValueReader.flags(in);
        Opcode opcode = OPCODES.get(name.text());
        if (opcode != null) {
            return simple(opcode, flags);
        }
        return switch (name.text()) {
            case "icmp", "fcmp" -> compare(name.is("fcmp"), flags);
            case "getelementptr" -> gep(flags);
            case "load" -> load();
            case "store" -> store();
            case "alloca" -> alloca();
            case "phi" -> phi(flags);
            case "br" -> branch();
            case "ret" -> leave();
            case "switch" -> cases();
            case "call" -> call(marker, flags);
            default -> throw new Unfamiliar();
        };
    }

    private Type operand() {
        Value value = values.typed(in);
        operands.add(value);
        return value.type();
    }

    private Type pair() {
        Type common = operand();
        in.expect(",");
        operands.add(values.value(in, common));
        return common;
    }

    private Operation simple(Opcode opcode, Flags flags) {
        Token first = in.peek();
        if (opcode.form() == Opcode.Form.BINARY) {
            type = pair();
            boolean floating = opcode.compareTo(Opcode.FADD) >= 0;
            if (type.bits() > 0
                    && !(floating ? type.scalar() instanceof Type.Floating : type.scalar() instanceof Type.Int)) {
                throw first.error("'" + opcode + "' does not apply to " + type);
            }
        } else if (opcode.form() == Opcode.Form.CAST) {
            operand();
            in.expect("to");
            type = TypeReader.whole(in);
        } else {
            type = operand();
            int count = opcode == Opcode.FNEG || opcode == Opcode.FREEZE ? 1 : opcode == Opcode.EXTRACTELEMENT ? 2 : 3;
            while (operands.size() < count) {
                in.expect(",");
                operand();
            }
            type = switch (opcode) {
                case SELECT -> operands.get(1).type();
                case EXTRACTELEMENT -> type.scalar();
                case SHUFFLEVECTOR -> shapedLike(operands.get(2).type(), type.scalar());
                default -> type;
            };
        }
        return new Operation.Simple(opcode, flags);
    }

    private static Type shapedLike(Type shape, Type element) {
        return shape instanceof Type.Vector vector ? vector.of(element) : element;
    }

    private Operation compare(boolean floating, Flags flags) {
        Token predicate = in.take();
        Comparison comparison = Stream.of(Comparison.values())
                .filter(each -> each.isFloating() == floating && predicate.is(each.toString()))
                .findAny()
                .orElseThrow(() -> TypeReader.startsType(in.peek()) || TypeReader.startsType(predicate)
                        ? predicate.unexpected("a predicate")
                        : new Unfamiliar());
        type = shapedLike(pair(), Type.I1);
        return new Operation.Compare(comparison, flags);
    }

    private Operation gep(Flags flags) {
        Type source = TypeReader.whole(in);
        in.expect(",");
        type = operand();
        if (!(type.scalar() instanceof Type.Pointer)) {
            throw new Unfamiliar();
        }
        while (in.accept(",")) {
            if (operand() instanceof Type.Vector vector) {
                type = vector.of(type.scalar());
            }
        }
        return new Operation.Gep(source, flags);
    }

    private Operation load() {
        type = TypeReader.whole(in);
        address();
        return new Operation.Load(align());
    }

    private Operation store() {
        operand();
        address();
        return new Operation.Store(align());
    }

    private void address() {
        in.expect(",");
        Token first = in.peek();
        Type pointer = operand();
        if (pointer.bits() > 0 && !(pointer instanceof Type.Pointer)) {
            throw first.unexpected("a pointer");
        }
    }

    /** Zero if none is written. */
    private int align() {
        if (!in.peek(1).is("align")) {
            return 0;
        }
        in.expect(",");
        in.take();
        return (int) Math.min(in.number(), 1 << 30);
    }

    private Operation alloca() {
        Type allocated = TypeReader.whole(in);
        if (!in.peek(1).is("align") && in.accept(",")) {
            operand();
        }
        type = Type.PTR;
        return new Operation.Alloca(allocated, align());
    }

    private Operation phi(Flags flags) {
        type = TypeReader.whole(in);
        while (!in.atEnd() && (operands.isEmpty() || in.accept(","))) {
            in.expect("[");
            operands.add(values.value(in, type));
            in.expect(",");
            blocks.add(values.scope().block(in.take()));
            in.expect("]");
        }
        return new Operation.Phi(flags);
    }

    private Operation leave() {
        if (!in.accept("void")) {
            operand();
        }
        return new Operation.Return();
    }

    private void label() {
        in.expect("label");
        blocks.add(values.scope().block(in.take()));
    }

    private Operation branch() {
        if (!in.peek().is("label")) {
            in.expect("i1");
            operands.add(values.value(in, Type.I1));
            in.expect(",");
            label();
            in.expect(",");
        }
        label();
        return new Operation.Branch();
    }

    private Operation cases() {
        operand();
        in.expect(",");
        label();
        in.expect("[");
        while (!in.accept("]")) {
            operand();
            in.expect(",");
            label();
        }
        return new Operation.Switch();
    }

    private Operation call(String marker, Flags flags) {
        int from = in.position();
        while (!in.atEnd() && !TypeReader.startsType(in.peek())) {
            in.skip();
        }
        String prefix = spaced(in.since(from));
        type = TypeReader.whole(in);
        Token callee = in.take();
        if (callee.kind() != Token.Kind.GLOBAL || callee.text().startsWith("@llvm.dbg.")) {
            throw new Unfamiliar();
        }
        if (!in.peek().is("(")) {
            throw in.peek().unexpected("'('");
        }
        List<String> attributes = in.list().stream().map(this::argument).toList();
        from = in.position();
        while (!in.atEnd()) {
            if (in.peek().is("[")) {
                throw new Unfamiliar();
            }
            in.skip();
        }
        return new Operation.Call(
                marker, callee.name(), flags, prefix, attributes, (" " + in.since(from)).stripTrailing());
    }

    /** Reads an argument, and returns its attributes. */
    private String argument(Cursor argument) {
        Type argumentType = TypeReader.whole(argument);
        int from = argument.position();
        while (!argumentType.equals(Type.METADATA) && isAttribute(argument)) {
            Token attribute = argument.take();
            if (attribute.is("align") || argument.peek().is("(")) {
                argument.skip();
            }
        }
        String attributes = spaced(argument.since(from));
        operands.add(values.value(argument, argumentType));
        if (!argument.atEnd()) {
            throw new Unfamiliar();
        }
        return attributes;
    }

    /** A word is an attribute if something follows it, and its parenthesis, that could be the value. */
    private static boolean isAttribute(Cursor argument) {
        Token word = argument.peek();
        if (word.kind() != Token.Kind.WORD || CONSTANT_WORDS.contains(word.text()) || ValueReader.isExpression(word)) {
            return false;
        }
        return argument.peek(1).kind() != Token.Kind.END;
    }

    private static String spaced(String text) {
        return text.isEmpty() ? "" : text + " ";
    }
}
