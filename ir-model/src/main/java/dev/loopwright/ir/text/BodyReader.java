package dev.loopwright.ir.text;

import dev.loopwright.ir.Attachments;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads the blocks of one function. */
final class BodyReader {
    private static final Set<String> TERMINATORS = Set.of(
            "ret",
            "br",
            "switch",
            "invoke",
            "resume",
            "unreachable",
            "indirectbr",
            "callbr",
            "catchswitch",
            "catchret",
            "cleanupret");
    private static final Set<String> RIGID = Set.of(
            "indirectbr",
            "callbr",
            "catchswitch",
            "catchret",
            "cleanupret",
            "catchpad",
            "cleanuppad",
            "uselistorder",
            "phi",
            "br",
            "switch");

    private final Scope scope;
    private final Set<String> typeNames;
    private final List<Block> blocks = new ArrayList<>();
    private Optional<String> obstacle = Optional.empty();
    private int nextNumber;

    /** @param nextNumber what the first unnamed block or value is called */
    BodyReader(Scope scope, Set<String> typeNames, int nextNumber) {
        this.scope = scope;
        this.typeNames = typeNames;
        this.nextNumber = nextNumber;
    }

    Optional<String> obstacle() {
        return obstacle;
    }

    /** @param body the tokens between the braces */
    List<Block> read(List<Token> body, Token closingBrace) {
        List<List<List<Token>>> contents = declare(Statements.of(body));
        if (blocks.isEmpty()) {
            throw closingBrace.error("a function body needs a block");
        }
        for (int i = 0; i < blocks.size(); i++) {
            Block block = blocks.get(i);
            List<List<Token>> statements = contents.get(i);
            for (List<Token> statement : statements) {
                if (opcode(statement).equals("uselistorder")) {
                    obstacle = Optional.of("a use-list order");
                } else if (!Statements.isLabel(statement)) {
                    block.add(instruction(statement));
                }
            }
            List<Token> last = statements.get(statements.size() - 1);
            if (!TERMINATORS.contains(opcode(last)) && !opcode(last).equals("uselistorder")) {
                if (block.instructions().isEmpty()
                        || !(block.terminator().operation() instanceof Operation.Verbatim)
                        || block.terminator().isDebug()
                        || opcode(last).equals("call")) {
                    throw last.get(0).error("this block does not end with a terminator such as 'br' or 'ret'");
                }
                obstacle = Optional.of("the unknown terminator '" + opcode(last) + "'");
            }
        }
        return blocks;
    }

    /** Defines every name first, since a use may come before its definition. Returns each block's statements. */
    private List<List<List<Token>>> declare(List<List<Token>> statements) {
        List<List<List<Token>>> contents = new ArrayList<>();
        boolean ended = true;
        for (List<Token> statement : statements) {
            Token first = statement.get(0);
            if (Statements.isLabel(statement) || (ended && !(first.is("uselistorder") && !blocks.isEmpty()))) {
                blocks.add(scope.defineBlock(
                        counted(Statements.isLabel(statement) ? first.name() : Integer.toString(nextNumber)), first));
                contents.add(new ArrayList<>());
            }
            if (Statements.hasResult(statement)) {
                scope.defineLocal(counted(first.name()), first);
            }
            contents.get(contents.size() - 1).add(statement);
            ended = !Statements.isLabel(statement) && TERMINATORS.contains(opcode(statement));
        }
        return contents;
    }

    private String counted(String name) {
        nextNumber = Spellings.isNumber(name) ? Integer.parseInt(name) + 1 : nextNumber;
        return name;
    }

    private static String opcode(List<Token> statement) {
        Cursor in = new Cursor(statement);
        return Statements.isLabel(statement)
                ? ""
                : in.peek(Statements.hasResult(statement) ? 2 : 0).text();
    }

    private Instruction instruction(List<Token> statement) {
        boolean named = Statements.hasResult(statement);
        int from = named ? 2 : 0;
        int to = statement.size();
        Attachments attachments = Attachments.NONE;
        while (to - from > 3
                && statement.get(to - 3).is(",")
                && isNamedMetadata(statement.get(to - 2))
                && isNamedMetadata(statement.get(to - 1))) {
            attachments = attachments.with(
                    statement.get(to - 2).name(), statement.get(to - 1).text());
            to -= 3;
        }
        Token first = new Cursor(statement).peek(from);
        if (first.kind() != Token.Kind.WORD && !first.text().startsWith("#dbg_")) {
            throw first.unexpected("an instruction");
        }
        InstructionReader.Parsed parsed = parse(statement.subList(from, to));
        if (named && parsed.type().equals(Type.VOID)) {
            throw statement.get(0).error("this instruction has no result to name");
        }
        if (parsed.operation() instanceof Operation.Verbatim
                && !parsed.blocks().isEmpty()
                && !TERMINATORS.contains(first.text())) {
            obstacle = obstacle.or(
                    () -> Optional.of("the unknown instruction '" + first.text() + "', which names a block"));
        }
        Local result = named
                ? scope.local(statement.get(0), parsed.type())
                : parsed.type().equals(Type.VOID) || parsed.type().equals(Type.UNKNOWN)
                        ? null
                        : new Local("unused", parsed.type());
        Instruction instruction = new Instruction(result, parsed.operation(), parsed.operands(), parsed.blocks());
        instruction.setAttachments(attachments);
        instruction.setPosition(statement.get(0).line(), statement.get(0).column());
        return instruction;
    }

    private static boolean isNamedMetadata(Token token) {
        return token.kind() == Token.Kind.METADATA && token.text().length() > 1;
    }

    private InstructionReader.Parsed parse(List<Token> tokens) {
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i).is("*")) {
                obstacle = Optional.of(
                        "typed pointers, which clang 15 and later no longer write; compile it again with one of those");
            } else if (i > 0
                    && tokens.get(i - 1).is(",")
                    && tokens.get(i).kind() == Token.Kind.METADATA
                    && i + 1 < tokens.size()
                    && tokens.get(i + 1).is("!")) {
                return verbatim(tokens); // An attachment that is written in place.
            }
        }
        try {
            return InstructionReader.read(new Cursor(tokens), scope);
        } catch (Unfamiliar e) {
            return verbatim(tokens);
        }
    }

    private InstructionReader.Parsed verbatim(List<Token> tokens) {
        String opcode = tokens.get(0).text();
        if (RIGID.contains(opcode)) {
            obstacle = Optional.of("a '" + opcode + "' instruction that cannot be edited");
        }
        List<String> pieces = new ArrayList<>();
        List<Operation.Verbatim.Hole> holes = new ArrayList<>();
        List<Value> operands = new ArrayList<>();
        List<Block> targets = new ArrayList<>();
        StringBuilder piece = new StringBuilder();
        String callee = "";
        int depth = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            piece.append(i > 0 && tokens.get(i - 1).end() < token.start() ? " " : "");
            if (depth == 0
                    && token.kind() == Token.Kind.GLOBAL
                    && i + 1 < tokens.size()
                    && tokens.get(i + 1).is("(")) {
                callee = token.name();
            }
            depth += token.nesting();
            boolean isType = token.kind() == Token.Kind.LOCAL && typeNames.contains("%" + token.name());
            if (isType && scope.has(token.name())) {
                obstacle = Optional.of("a value that is named like a type");
            }
            if (token.kind() != Token.Kind.LOCAL
                    || isType
                    || (i > 3 && tokens.get(i - 4).is("blockaddress"))) {
                piece.append(token.text());
                continue;
            }
            pieces.add(piece.toString());
            piece.setLength(0);
            if (scope.hasBlock(token.name()) || tokens.get(i - 1).is("label")) {
                holes.add(Operation.Verbatim.Hole.BLOCK);
                targets.add(scope.block(token));
            } else {
                holes.add(Operation.Verbatim.Hole.OPERAND);
                operands.add(scope.local(token, Type.UNKNOWN));
            }
        }
        pieces.add(piece.toString());
        return new InstructionReader.Parsed(
                new Operation.Verbatim(opcode, callee, pieces, holes), Type.UNKNOWN, operands, targets);
    }
}
