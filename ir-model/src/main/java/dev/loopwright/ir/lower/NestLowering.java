package dev.loopwright.ir.lower;

import static java.util.Objects.requireNonNull;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts a nest tree in the place of the loops that it was lifted from. Those stay as the fallback if anything is checked. */
public final class NestLowering {
    private final Function function;
    private final NestSite site;
    private final Nest original;
    private final Nest nest;
    private final Builder builder;
    private final Bindings bindings;
    private final Tallies tallies;
    private final Block fallback = new Block("lw.fallback");
    private boolean checked;

    private NestLowering(Function function, NestSite site, Nest original, Nest nest, Tallies tallies) {
        this.tallies = tallies;
        this.function = function;
        this.site = site;
        this.original = original;
        this.nest = nest;
        this.builder = new Builder(function, "lw.check");
        this.bindings = new Bindings(function, builder);
    }

    public static void replace(Function function, NestSite site, Nest original, Nest nest, Tallies tallies) {
        new NestLowering(function, site, original, nest, tallies).run();
    }

    private void run() {
        LoopIds loopIds = new LoopIds(function.metadata());
        nest.body().stream().findFirst().ifPresent(first -> builder.at(first.origin()));
        emitChecks();
        List<Node> body = afterLastTest(plainEmitter(loopIds));
        if (!nest.setting().rows().tables().isEmpty()) {
            checkRows(loopIds);
        }
        plainEmitter(loopIds).emit(tallies.beforeNewCode());
        Block fast = new Block("lw.fast");
        builder.jump(fast);
        builder.start(fast);
        AliasScopes scopes = new AliasScopes(function.metadata(), nest.assumptions());
        scopes.declare(builder);
        if (checked && isBulky(body)) {
            restateSizes(body);
        }
        TreeEmitter emitter = new TreeEmitter(function, builder, bindings, loopIds, scopes, original);
        emitter.emit(body, tallies);
        Block last = builder.current();
        Block left = site.exits().size() == 1 ? site.exits().get(0) : new Block("lw.left");
        builder.jump(left);
        builder.start(fallback);
        builder.jump(site.header());
        List<Instruction> results = site.exits().size() == 1 ? site.exitPhis() : chooseExit(left);
        for (int i = 0; i < results.size(); i++) {
            results.get(i).addIncoming(bindings.of(nest.setting().results().get(i)), last);
        }
        site.header().phis().forEach(phi -> Collections.replaceAll(phi.blocks(), site.preheader(), fallback));
        Collections.replaceAll(
                site.preheader().terminator().blocks(),
                site.header(),
                builder.blocks().get(0));
        removeUnusedPhis(builder.blocks());
        emitter.sharedLoops().forEach(SharedLoop::handToThreads);
        emitter.vectorWidth().allow(checked && isBulky(body) && !callsUnknown() && outline(fast, fallback, results));
        function.blocks().addAll(function.blocks().indexOf(site.preheader()) + 1, builder.blocks());
        if (checked) {
            site.latches().forEach(loopIds::markFallback);
        } else {
            function.removeUnreachableBlocks();
        }
    }

    /** Leads from the block to the exit that the nest took. Returns the block's phis, one for each result. */
    private List<Instruction> chooseExit(Block left) {
        builder.start(left);
        List<Instruction> results = nest.setting().results().stream()
                .map(result -> builder.phi(result.name(), result.type()))
                .toList();
        Iterator<Instruction> values = results.iterator();
        Iterator<Instruction> taken = results.listIterator(site.exitPhis().size());
        List<Block> ways =
                site.exits().stream().map(exit -> new Block("lw.exit")).toList();
        for (Block way : ways.subList(1, ways.size())) {
            Block next = new Block("lw.left");
            builder.branch(taken.next().value(), way, next);
            builder.start(next);
        }
        builder.jump(ways.get(0));
        for (int i = 0; i < ways.size(); i++) {
            builder.start(ways.get(i));
            builder.jump(site.exits().get(i));
            site.exits()
                    .get(i)
                    .phis()
                    .forEach(phi -> phi.addIncoming(values.next().value(), builder.current()));
        }
        return results;
    }

    /** It comes last, since it takes longest, and stands in a function of its own, since it takes stack memory. */
    private void checkRows(LoopIds loopIds) {
        RowCheck check = new RowCheck(
                nest.setting().rows(), original.body().get(0).origin().placeOnly());
        Block start = new Block("lw.rows");
        Block end = new Block("lw.check");
        builder.jump(start);
        builder.start(start);
        plainEmitter(loopIds).emit(check.statements());
        Block last = builder.current();
        builder.jump(end);
        builder.start(end);
        Instruction clash = builder.phi("clash", Type.I1);
        clash.addIncoming(bindings.of(check.clash()), last);
        require(
                builder.binary(Opcode.XOR, clash.value(), Value.of(true)),
                Assumption.Kind.OVERLAP.meaning() + ": the rows of a table");
        removeUnusedPhis(builder.blocks()
                .subList(builder.blocks().indexOf(start), builder.blocks().size()));
        outline(start, end, List.of(clash));
    }

    /** A single loop takes few registers, and may be too short to pay for a call. */
    private static boolean isBulky(List<Node> body) {
        return Trees.all(body).stream()
                .anyMatch(node ->
                        node instanceof Node.Scratch || (node instanceof Node.Loop loop && Trees.hasLoop(loop.body())));
    }

    /** Such a call may look at the frame that it is called from. */
    private boolean callsUnknown() {
        return Trees.all(original.body(), Node.Opaque.class).stream()
                .anyMatch(call -> call.effect() == Node.Opaque.Effect.ANY);
    }

    /** In a function of its own, the code would not know that its loops run, and LLVM would add versions for empty ones. */
    private void restateSizes(List<Node> body) {
        Set<Symbol> used = Trees.symbolsIn(body);
        Stream.concat(
                        nest.setting().known().stream(),
                        nest.assumptions().stream()
                                .filter(each ->
                                        each.kind() == Assumption.Kind.SIZE || each.kind() == Assumption.Kind.ENTERED)
                                .map(Assumption::condition))
                .filter(condition -> condition instanceof Condition.Sign sign
                        && sign.value()
                                .withoutConstant()
                                .asSymbol()
                                .filter(used::contains)
                                .filter(symbol -> !symbol.isPointer())
                                .isPresent())
                .forEach(condition -> builder.add(
                        null,
                        Intrinsics.call("assume"),
                        List.of(new Arithmetic(builder, bindings).check(List.of(condition)))));
    }

    private boolean outline(Block fast, Block end, List<Instruction> exitPhis) {
        List<Block> blocks = builder.blocks();
        List<Block> region = blocks.subList(blocks.indexOf(fast), blocks.indexOf(end));
        Outliner outliner = new Outliner(function, List.copyOf(region), Set.of());
        if (!outliner.isPossible()) {
            return false;
        }
        Block call = outliner.outline(exitPhis);
        Collections.replaceAll(blocks.get(blocks.indexOf(fast) - 1).terminator().blocks(), fast, call);
        region.clear();
        region.add(call);
        return true;
    }

    /** A version that comes before any store, and whose other arm is the loop as it was, needs no copy of that loop. */
    private List<Node> afterLastTest(TreeEmitter emitter) {
        List<Node> body = nest.body();
        List<Node> before = body.stream()
                .takeWhile(node -> Trees.all(List.of(node)).stream()
                        .noneMatch(each -> each instanceof Node.Store
                                || each instanceof Node.Opaque
                                || each instanceof Node.Version))
                .toList();
        if (before.size() == body.size() || !(body.get(before.size()) instanceof Node.Version version)) {
            return body;
        }
        List<Node> after = body.subList(before.size() + 1, body.size());
        List<Node> rest = Trees.concat(
                Trees.mapEachLoop(
                        version.slow(), loop -> loop.withHints(loop.hints().without(LoopHints.Role.SMALL))),
                after);
        if (Collections.indexOfSubList(original.body(), rest) < 0) {
            return body;
        }
        emitter.emit(before);
        require(
                new Arithmetic(builder, bindings).holds(version.assumptions(), version.slow()),
                Assumption.describe(version.assumptions()));
        return Trees.concat(version.fast(), after);
    }

    private void emitChecks() {
        Set<Value> parameters = parameters();
        Set<Value> hoisted = new HashSet<>();
        nest.setting()
                .prologue()
                .forEach(step -> hoisted.add(requireNonNull(step.instruction().result())));
        parameters.stream().filter(parameter -> !hoisted.contains(parameter)).forEach(bindings::freeze);
        for (Nest.Hoisted step : nest.setting().prologue()) {
            if (!step.reachedWhen().isEmpty()) {
                require(new Arithmetic(builder, bindings).check(step.reachedWhen()), Assumption.Kind.ENTERED.meaning());
            }
            Instruction instruction = step.instruction();
            Local result = requireNonNull(instruction.result());
            builder.add(result, instruction.operation(), instruction.operands())
                    .setAttachments(instruction.attachments());
            if (parameters.contains(result)) {
                bindings.freeze(result);
            }
        }
        nest.setting()
                .named()
                .forEach((parameter, value) ->
                        bindings.define(parameter, new Arithmetic(builder, bindings).value(value, Type.I64)));
        for (Assumption.Kind kind : Assumption.Kind.values()) {
            List<Assumption> ofKind = nest.assumptions().stream()
                    .filter(each -> each.kind() == kind)
                    .toList();
            // A profile is to tell which of them failed.
            List<List<Assumption>> tests = tallies.equals(Tallies.NONE) && !ofKind.isEmpty()
                    ? List.of(ofKind)
                    : ofKind.stream().map(List::of).toList();
            tests.forEach(test ->
                    require(new Arithmetic(builder, bindings).holds(test, original.body()), Assumption.describe(test)));
        }
    }

    private TreeEmitter plainEmitter(LoopIds loopIds) {
        return new TreeEmitter(
                function, builder, bindings, loopIds, new AliasScopes(function.metadata(), List.of()), original);
    }

    private void require(Value condition, String meaning) {
        tallies.failures(meaning)
                .ifPresent(slot -> builder.count(slot, builder.binary(Opcode.XOR, condition, Value.of(true))));
        Block next = new Block("lw.check");
        builder.branch(condition, next, fallback);
        builder.start(next);
        checked = true;
    }

    /** The values behind the parameters of every polynomial in the nest. */
    private Set<Value> parameters() {
        Nest.Setting setting = nest.setting();
        Stream<Condition> conditions = Stream.concat(
                nest.assumptions().stream().map(Assumption::condition),
                setting.prologue().stream().flatMap(step -> step.reachedWhen().stream()));
        return Stream.of(
                        conditions.flatMap(condition -> Trees.symbolsOf(condition.operands())),
                        Trees.symbolsIn(nest.body()).stream(),
                        setting.named().values().stream().flatMap(value -> value.symbols().stream()))
                .flatMap(symbols -> symbols)
                .flatMap(symbol -> symbol instanceof Symbol.Parameter parameter
                                && !setting.named().containsKey(symbol)
                        ? Stream.of(parameter.value())
                        : Stream.empty())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Every join got a phi for each scalar assigned on the way to it, and most of those are dead. */
    private void removeUnusedPhis(List<Block> blocks) {
        Deque<Instruction> pending = new ArrayDeque<>(site.exitPhis());
        blocks.forEach(block ->
                block.instructions().stream().filter(each -> !each.isPhi()).forEach(pending::add));
        Set<Value> used = new HashSet<>();
        while (!pending.isEmpty()) {
            for (Value operand : pending.pop().operands()) {
                Instruction definition = operand instanceof Local local && used.add(local) ? local.definition() : null;
                if (definition != null && definition.isPhi()) {
                    pending.push(definition);
                }
            }
        }
        blocks.forEach(block -> block.removeIf(each -> each.isPhi() && !used.contains(each.result())));
    }
}
