package dev.loopwright.ir;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A function with a body, which may be edited in place. */
public final class Function {
    /** What all functions of a file share. */
    public record Context(String file, DataLayout layout, Metadata metadata, Globals globals) {}

    /** @param name as in {@link Value.Global} */
    public record Signature(
            String name, List<Local> arguments, List<Attributes> argumentAttributes, Attributes attributes, int line) {}

    private final Context context;
    private final Signature signature;
    private final List<Block> blocks;
    private final Optional<String> obstacle;
    private @Nullable SourceLocation start;
    private final Map<String, String> helperAttributes = new HashMap<>();
    private final List<Function> helpers = new ArrayList<>();
    private final SortedMap<String, String> changedAttributes = new TreeMap<>();

    public Function(Context context, Signature signature, List<Block> blocks, Optional<String> obstacle) {
        this.context = context;
        this.signature = signature;
        this.blocks = new ArrayList<>(blocks);
        this.obstacle = obstacle;
    }

    public String name() {
        return signature.name();
    }

    public List<Local> arguments() {
        return signature.arguments();
    }

    public boolean argumentHas(Local argument, String attribute) {
        int index = arguments().indexOf(argument);
        return index >= 0 && signature.argumentAttributes().get(index).has(attribute);
    }

    public Attributes attributes() {
        return signature.attributes().plus(new Attributes(changedAttributes));
    }

    /** Sets a string attribute. */
    public void setAttribute(String name, String value) {
        changedAttributes.put(name, value);
    }

    /** Sets a string attribute of the helpers alone. */
    public void setHelperAttribute(String name, String value) {
        helperAttributes.put(name, value);
    }

    public SortedMap<String, String> helperAttributes() {
        SortedMap<String, String> all = new TreeMap<>(changedAttributes);
        all.putAll(helperAttributes);
        return all;
    }

    public SortedMap<String, String> changedAttributes() {
        return Collections.unmodifiableSortedMap(changedAttributes);
    }

    /** Adds an internal function without a result, which is printed after this one and shares its attributes. */
    public Function addHelper(List<Local> parameters, List<Attributes> parameterAttributes, List<Block> body) {
        String stem = name().replaceAll("[^\\w.]", "").replaceFirst("^(?![a-zA-Z_])", "f") + ".loopwright";
        Function helper = new Function(
                context,
                new Signature(
                        globals().reserve(stem), parameters, parameterAttributes, Attributes.NONE, signature.line()),
                body,
                Optional.empty());
        helpers.add(helper);
        return helper;
    }

    public List<Function> helpers() {
        return Collections.unmodifiableList(helpers);
    }

    /** The blocks in the order of printing. The list may be edited. */
    public List<Block> blocks() {
        return blocks;
    }

    public Block entry() {
        return blocks.get(0);
    }

    public List<Instruction> instructions() {
        return blocks.stream().flatMap(block -> block.instructions().stream()).toList();
    }

    /** What the function holds that forbids editing it, as a noun phrase. */
    public Optional<String> obstacle() {
        return obstacle;
    }

    public DataLayout layout() {
        return context.layout();
    }

    public Metadata metadata() {
        return context.metadata();
    }

    public Globals globals() {
        return context.globals();
    }

    /** Where the function begins. */
    public SourceLocation start() {
        if (start == null) {
            start = instructions().stream()
                    .flatMap(each -> inSource(each).stream())
                    .findFirst()
                    .orElseGet(() -> new SourceLocation(context.file(), signature.line(), 1, true));
        }
        return start;
    }

    /** Lines of the IR stand in only where the whole function has none of the source. */
    public SourceLocation locate(Instruction instruction) {
        return inSource(instruction)
                .orElseGet(() -> !start().inIr()
                        ? new SourceLocation(start().file(), 0, 0)
                        : instruction.line() == 0
                                ? start()
                                : new SourceLocation(context.file(), instruction.line(), instruction.column(), true));
    }

    private Optional<SourceLocation> inSource(Instruction instruction) {
        return instruction.attachments().get("dbg").flatMap(metadata()::location);
    }

    /** Replaces values in all operands. A replacement may itself be replaced. */
    public void replaceUses(Map<Local, Value> replacements) {
        if (replacements.isEmpty()) {
            return;
        }
        for (Instruction instruction : instructions()) {
            instruction.operands().replaceAll(operand -> resolved(operand, replacements));
        }
    }

    public static Value resolved(Value value, Map<Local, Value> replacements) {
        Value current = value;
        for (Value next = replacements.get(current); next != null; next = replacements.get(current)) {
            current = next;
        }
        return current;
    }

    /** Returns whether there were any. */
    public boolean removeUnreachableBlocks() {
        Set<Block> reached = new HashSet<>(List.of(entry()));
        Deque<Block> pending = new ArrayDeque<>(reached);
        while (!pending.isEmpty()) {
            pending.pop().successors().stream().filter(reached::add).forEach(pending::push);
        }
        if (!blocks.removeIf(block -> !reached.contains(block))) {
            return false;
        }
        blocks.forEach(block -> block.phis().forEach(phi -> phi.removeIncoming(from -> !reached.contains(from))));
        return true;
    }
}
