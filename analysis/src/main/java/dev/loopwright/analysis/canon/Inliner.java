package dev.loopwright.analysis.canon;

import dev.loopwright.ir.Attachments;
import dev.loopwright.ir.Attributes;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.Flags;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Metadata;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.FlowGraph;
import dev.loopwright.ir.cfg.LoopForest;
import dev.loopwright.ir.lower.LoopIds;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Inlines the small functions that loops call, as LLVM would have done had it run first. */
final class Inliner {
    private static final int LARGEST_CALLEE = 300;
    private static final int MOST_GROWTH = 5_000;
    private static final int DEEPEST = 4;
    /** The attributes that change a function's code: those with a dash in their name, and these. */
    private static final Pattern MUST_AGREE = Pattern.compile(
            "(?!min-legal-vector-width).*-.*|(sanitize|aarch64)_.*|strictfp|null_pointer_is_valid|noimplicitfloat|speculative_load_hardening|disable_sanitizer_instrumentation");

    private static final List<String> BOUND_TO_THEIR_FUNCTION = List.of("returns_twice", "noduplicate", "convergent");
    private static final List<String> BY_COPY = List.of("byval", "inalloca", "preallocated", "swifterror");

    private final Function function;
    private final Map<String, Optional<Function>> callees = new HashMap<>();
    private int growth;

    private Inliner(Function function) {
        this.function = function;
    }

    static boolean intoLoops(Function function) {
        return new Inliner(function)
                .inlineAll(() -> new LoopForest(FlowGraph.of(function))
                        .roots().stream()
                                .flatMap(loop -> loop.instructions().stream())
                                .toList());
    }

    /** The calls of functions that hold a loop, and that could be inlined. */
    static List<Instruction> callsOfLoops(Function function) {
        return new Inliner(function).callsOfLoops();
    }

    static boolean allLoops(Function function) {
        Inliner inliner = new Inliner(function);
        return inliner.inlineAll(inliner::callsOfLoops);
    }

    private List<Instruction> callsOfLoops() {
        return function.instructions().stream()
                .filter(call -> calleeOf(call)
                        .filter(callee ->
                                !new LoopForest(FlowGraph.of(callee)).roots().isEmpty())
                        .isPresent())
                .toList();
    }

    private boolean inlineAll(Supplier<List<Instruction>> calls) {
        for (int depth = 0, before = -1; depth < DEEPEST && before < growth; depth++) {
            before = growth;
            calls.get().forEach(call -> calleeOf(call).ifPresent(callee -> inline(call, callee)));
        }
        return growth > 0;
    }

    private Optional<Function> calleeOf(Instruction call) {
        if (growth >= MOST_GROWTH
                || !(call.operation() instanceof Operation.Call operation)
                || operation.callee().equals(function.name())) {
            return Optional.empty();
        }
        Attributes attributes = function.globals().attributesOf(operation);
        return attributes.has("noinline") || attributes.has("naked")
                ? Optional.empty()
                : callees.computeIfAbsent(operation.callee(), this::prepare).filter(callee -> matches(call, callee));
    }

    private Optional<Function> prepare(String name) {
        Optional<Function> found = function.globals()
                .definition(name)
                .filter(callee -> callee.obstacle().isEmpty()
                        && hasFittingAttributes(callee)
                        && callee.arguments().stream()
                                .noneMatch(argument ->
                                        BY_COPY.stream().anyMatch(key -> callee.argumentHas(argument, key))));
        found.ifPresent(callee -> {
            SourceNames.apply(callee);
            Canonicalizer.simplify(callee);
            callee.blocks()
                    .forEach(block -> block.removeIf(
                            each -> each.isDebug() || each.operation().calls("llvm.experimental.noalias.scope.decl")));
        });
        return found.filter(callee -> callee.instructions().size() <= LARGEST_CALLEE
                && callee.instructions().stream().allMatch(this::isMovable)
                && callee.instructions().stream().anyMatch(each -> each.operation() instanceof Operation.Return));
    }

    /** The hooks of a profiler are called once for each entry, and wide vectors are passed by the function's legal width. */
    private boolean hasFittingAttributes(Function callee) {
        Attributes theirs = callee.attributes();
        Attributes ours = function.attributes();
        return ours.plus(theirs).values().keySet().stream()
                        .filter(MUST_AGREE.asMatchPredicate())
                        .allMatch(
                                key -> theirs.get(key).equals(ours.get(key)) && !key.startsWith("instrument-function"))
                && legalWidth(theirs) <= legalWidth(ours);
    }

    private static int legalWidth(Attributes attributes) {
        return attributes.number("min-legal-vector-width").orElse(Integer.MAX_VALUE);
    }

    private boolean isMovable(Instruction instruction) {
        Operation operation = instruction.operation();
        if (operation instanceof Operation.Call call
                && BOUND_TO_THEIR_FUNCTION.stream().anyMatch(function.globals().attributesOf(call)::has)) {
            return false;
        }
        return !(operation instanceof Operation.Verbatim)
                && !(operation instanceof Operation.Alloca)
                && Stream.of("returnaddress", "frameaddress", "addressofreturnaddress", "va_start")
                        .noneMatch(name -> operation.calls("llvm." + name));
    }

    private static boolean matches(Instruction call, Function callee) {
        List<Type> result =
                call.result() == null ? List.of() : List.of(call.value().type());
        return types(call.operands()).equals(types(callee.arguments()))
                && callee.instructions().stream()
                        .filter(each -> each.operation() instanceof Operation.Return)
                        .allMatch(each -> types(each.operands()).equals(result));
    }

    private static List<Type> types(List<? extends Value> values) {
        return values.stream().map(Value::type).toList();
    }

    private void inline(Instruction call, Function callee) {
        Block before = call.block();
        Block after = new Block(before.name());
        // The call's result lives on as a phi, so its uses need no change.
        Optional<Instruction> result = Optional.ofNullable(call.result())
                .map(value -> new Instruction(value, new Operation.Phi(Flags.NONE), List.of(), List.of()));
        result.ifPresent(after::add);
        before.instructions().stream()
                .dropWhile(each -> !each.equals(call))
                .skip(1)
                .forEach(after::add);
        before.removeIf(each -> each.equals(call) || each.block().equals(after));
        Edges.inherit(after, before);

        Map<Value, Value> values = new HashMap<>();
        Map<Block, Block> blocks = new LinkedHashMap<>();
        for (int i = 0; i < call.operands().size(); i++) {
            values.put(callee.arguments().get(i), call.operand(i));
        }
        for (Block original : callee.blocks()) {
            Block block = blocks.computeIfAbsent(original, key -> new Block(key.name()));
            for (Instruction instruction : original.instructions()) {
                Instruction copy = instruction.copy();
                copy.setAttachments(attachments(instruction, call));
                if (instruction.result() != null) {
                    values.put(instruction.value(), copy.value());
                }
                block.add(copy);
                growth++;
            }
        }
        for (Block block : blocks.values()) {
            for (Instruction copy : block.instructions()) {
                copy.operands().replaceAll(value -> values.getOrDefault(value, value));
                copy.blocks().replaceAll(target -> blocks.getOrDefault(target, target));
            }
            if (block.terminator().operation() instanceof Operation.Return) {
                result.ifPresent(phi -> phi.addIncoming(block.terminator().operand(0), block));
                block.removeLast();
                block.add(Edges.jump(after));
            }
        }
        before.add(Edges.jump(blocks.values().iterator().next()));
        function.blocks()
                .addAll(
                        function.blocks().indexOf(before) + 1,
                        Stream.concat(blocks.values().stream(), Stream.of(after))
                                .toList());
    }

    /** The copy takes the call's source location, and loses what held within one call only. */
    private Attachments attachments(Instruction original, Instruction call) {
        Attachments kept = original.attachments().only("tbaa", "fpmath", "nontemporal");
        Attachments placed = call.attachments()
                .get("dbg")
                .map(place -> kept.with("dbg", place))
                .orElse(kept);
        Metadata metadata = function.metadata();
        List<String> hints = LoopIds.hintsOf(metadata, original).stream()
                .filter(hint -> LoopIds.nameOf(metadata, hint)
                        .matches("(llvm\\.loop|loopwright)\\.(?!parallel_accesses|.*followup).*"))
                .toList();
        return hints.isEmpty() ? placed : placed.with("llvm.loop", metadata.selfReferring(hints));
    }
}
