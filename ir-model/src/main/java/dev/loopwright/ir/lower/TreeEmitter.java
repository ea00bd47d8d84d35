package dev.loopwright.ir.lower;

import static java.util.Objects.requireNonNull;

import dev.loopwright.ir.Attachments;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Flag;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Emits the nodes of a tree in order, and builds phis where their control flow joins. */
final class TreeEmitter implements Node.Visitor<Block> {

    private final Function function;
    private final VectorWidth vectorWidth;
    private final Builder builder;
    private final Bindings bindings;
    private final Arithmetic arithmetic;
    private final LoopIds loopIds;
    private final AliasScopes scopes;
    private final Set<Node.Loop> lifted = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<SharedLoop> sharedLoops = new ArrayList<>();
    private Optional<String> accessGroup = Optional.empty();
    private Tallies tallies = Tallies.NONE;

    TreeEmitter(
            Function function, Builder builder, Bindings bindings, LoopIds loopIds, AliasScopes scopes, Nest original) {
        lifted.addAll(Trees.all(original.body(), Node.Loop.class));
        this.function = function;
        this.vectorWidth = new VectorWidth(function);
        this.builder = builder;
        this.bindings = bindings;
        this.arithmetic = new Arithmetic(builder, bindings);
        this.loopIds = loopIds;
        this.scopes = scopes;
    }

    void emit(List<Node> nodes, Tallies counts) {
        tallies = counts;
        emit(nodes);
    }

    void emit(List<Node> nodes) {
        for (Node node : nodes) {
            builder.at(node.origin());
            node.accept(this);
        }
    }

    @Override
    public Block copy(Node.Copy node) {
        bindings.assign(node.target(), arithmetic.operand(node.source()));
        return builder.current();
    }

    @Override
    public Block compute(Node.Compute node) {
        Constants.addressOf(node.operation(), function.globals())
                .ifPresentOrElse(
                        table -> bindings.assign(node.target(), table),
                        () -> instruction(
                                node,
                                node.operation(),
                                node.origin().attachments().only("dbg", "fpmath")));
        return builder.current();
    }

    @Override
    public Block load(Node.Load node) {
        instruction(node, new Operation.Load(node.access().align()), memoryAttachments(node));
        return builder.current();
    }

    @Override
    public Block store(Node.Store node) {
        instruction(node, new Operation.Store(node.access().align()), memoryAttachments(node));
        return builder.current();
    }

    @Override
    public Block opaque(Node.Opaque node) {
        instruction(
                node,
                node.operation(),
                node.origin().attachments().without("alias.scope", "noalias", "llvm.access.group", "DIAssignID"));
        return builder.current();
    }

    private Attachments memoryAttachments(Node.Memory node) {
        Attachments kept = scopes.addTo(
                node.origin().attachments().only("dbg", "tbaa", "nontemporal"),
                node.access().base());
        return accessGroup.map(group -> kept.with("llvm.access.group", group)).orElse(kept);
    }

    private void instruction(Node node, Operation operation, Attachments attachments) {
        List<Value> operands = node.operands().stream().map(arithmetic::operand).toList();
        Optional<Local> result = node.assigned().map(scalar -> new Local(scalar.name(), scalar.type()));
        builder.add(result.orElse(null), operation, operands).setAttachments(attachments);
        node.assigned().ifPresent(scalar -> bindings.assign(scalar, result.orElseThrow()));
    }

    @Override
    public Block branch(Node.If node) {
        fork(arithmetic.test(node.condition()), node, "lw.if", "lw.not");
        return builder.current();
    }

    @Override
    public Block version(Node.Version node) {
        Value holds = arithmetic.holds(node.assumptions(), node.slow());
        tallies.arm(Assumption.describe(node.assumptions())).ifPresent(arm -> {
            builder.count(arm.reached(), Value.of(true));
            builder.count(arm.taken(), holds);
        });
        fork(holds, node, "lw.then", "lw.else");
        return builder.current();
    }

    /**
     * LLVM would prepare for new loops ahead of a condition on data, and step their addresses in each iteration around
     * it. If the condition is rare, that costs more than all the rest.
     */
    private void emitArm(Node fork, List<Node> arm) {
        boolean onData =
                fork instanceof Node.If && !Trees.scalarsIn(fork.operands()).isEmpty();
        if (onData
                && bindings.isInALoop()
                && Trees.all(arm, Node.Loop.class).stream().anyMatch(this::isNew)) {
            bindings.hiding(Trees.symbolsIn(arm), () -> emit(arm));
        } else {
            emit(arm);
        }
    }

    /** Vector code is left out: a branch in it is skipped only if all lanes agree. */
    private boolean isNew(Node.Loop loop) {
        return !lifted.contains(loop)
                && !loop.hints().has(LoopHints.Role.SMALL)
                && !loop.hints().has(LoopHints.ForLlvm.VECTORIZED);
    }

    private void fork(Value condition, Node node, String firstName, String secondName) {
        List<Block> arms = List.of(new Block(firstName), new Block(secondName));
        Block join = new Block("lw.join");
        builder.branch(condition, arms.get(0), arms.get(1));
        Map<Scalar, Value> before = bindings.snapshot();
        List<Arrival> arrivals = new ArrayList<>();
        for (int arm = 0; arm < arms.size(); arm++) {
            builder.start(arms.get(arm));
            bindings.restore(before);
            emitArm(node, node.bodies().get(arm));
            arrivals.add(arrival());
            builder.jump(join);
        }
        join(join, Trees.assigned(List.of(node)), arrivals);
    }

    VectorWidth vectorWidth() {
        return vectorWidth;
    }

    List<SharedLoop> sharedLoops() {
        return sharedLoops;
    }

    /** A profile's counters are not for several threads. */
    private Block share(Node.Loop node) {
        Tallies outside = tallies;
        SharedLoop shared = new SharedLoop(function, builder, bindings, node);
        shared.emit(arithmetic, part -> emit(List.of(part), Tallies.NONE));
        sharedLoops.add(shared);
        tallies = outside;
        return builder.current();
    }

    @Override
    public Block loop(Node.Loop node) {
        if (node.hints().isForThreads()) {
            return share(node);
        }
        Type.Int type = node.hints().has(LoopHints.ForLlvm.NARROW) ? Type.I32 : Type.I64;
        Value lower = arithmetic.value(node.lower(), type);
        Value upper = arithmetic.value(node.upper(), type);
        Block after = new Block("lw.done");
        Arrival skipped = arrival();
        Block before = new Block("lw.enter");
        builder.branch(builder.compare(Comparison.SLT, lower, upper), before, after);
        builder.start(before);
        arithmetic.withRowsOf(node, () -> iterate(node, lower, upper, after));
        join(after, Trees.assigned(node.body()), List.of(skipped, arrival()));
        return builder.current();
    }

    private void iterate(Node.Loop node, Value lower, Value upper, Block after) {
        Block header = new Block("lw." + node.counter().name());
        Arrival entry = arrival();
        builder.jump(header);
        Map<Scalar, Instruction> carried = enter(header, node.body(), entry);
        Instruction counter = builder.phi(node.counter().name(), lower.type());
        Value now = requireNonNull(counter.result());
        boolean parallel = node.hints().has(LoopHints.ForLlvm.INDEPENDENT) && !Trees.hasLoop(node.body());
        Optional<String> group = parallel ? Optional.of(function.metadata().distinct(List.of())) : Optional.empty();
        accessGroup = group;
        bindings.within(node.counter(), now, () -> emit(node.body()));
        accessGroup = Optional.empty();
        builder.at(node.origin());
        Value next = builder.compute(
                now.type(), Operation.of(Opcode.ADD, Flag.NSW), now, Value.of((Type.Int) now.type(), 1));
        counter.addIncoming(lower, entry.from());
        counter.addIncoming(next, builder.current());
        loopIds.describe(
                close(builder.compare(Comparison.SLT, next, upper), carried, header, after), node.hints(), group);
    }

    @Override
    public Block repeat(Node.Repeat node) {
        arithmetic.withRowsOf(node, () -> iterate(node));
        return builder.current();
    }

    private void iterate(Node.Repeat node) {
        Block header = new Block("lw.repeat");
        Block after = new Block("lw.done");
        Arrival entry = arrival();
        builder.jump(header);
        Map<Scalar, Instruction> carried = enter(header, node.body(), entry);
        Paths paths = new Paths(this, builder, bindings, arithmetic, carried.keySet());
        List<Arrival> leaving = new ArrayList<>();
        if (Trees.hasLoop(node.body())) {
            emit(node.body());
        } else {
            List<Arrival> going =
                    new ArrayList<>(paths.follow(node.body(), List.of(arrival()), Trees.scalarsIn(node.operands())));
            going.stream()
                    .filter(path -> node.again() instanceof Scalar flag
                            && path.valueOf(flag).equals(Value.of(false)))
                    .limit(going.size() - 1L)
                    .forEach(leaving::add);
            going.removeAll(leaving);
            leaving.forEach(path -> paths.leave(path, after));
            paths.resume(going);
        }
        builder.at(node.origin());
        loopIds.describe(
                close(arithmetic.operand(node.again()), carried, header, after), node.hints(), Optional.empty());
        if (!leaving.isEmpty()) {
            paths.weighExits(header, after, function.metadata());
        }
        leaving.add(arrival());
        join(after, carried.keySet(), leaving);
    }

    /** Starts a loop's header with a phi for each scalar that its body assigns. */
    private Map<Scalar, Instruction> enter(Block header, List<Node> body, Arrival entry) {
        builder.start(header);
        Map<Scalar, Instruction> phis = new LinkedHashMap<>();
        for (Scalar scalar : Trees.assigned(body)) {
            Instruction phi = builder.phi(scalar.name(), scalar.type());
            phi.addIncoming(entry.valueOf(scalar), entry.from());
            bindings.assign(scalar, requireNonNull(phi.result()));
            phis.put(scalar, phi);
        }
        return phis;
    }

    private Instruction close(Value again, Map<Scalar, Instruction> carried, Block header, Block after) {
        carried.forEach((scalar, phi) -> phi.addIncoming(bindings.of(scalar), builder.current()));
        return builder.branch(again, header, after);
    }

    /** An edge into a join, with the values that the scalars have on it. */
    record Arrival(Block from, Map<Scalar, Value> values) {
        Value valueOf(Scalar scalar) {
            return values.getOrDefault(scalar, Value.poison(scalar.type()));
        }
    }

    Arrival arrival() {
        return new Arrival(builder.current(), bindings.snapshot());
    }

    void join(Block block, Set<Scalar> assigned, List<Arrival> arrivals) {
        builder.start(block);
        bindings.restore(arrivals.get(0).values());
        for (Scalar scalar : assigned) {
            if (arrivals.stream().allMatch(arrival -> arrival.valueOf(scalar).equals(bindings.of(scalar)))) {
                continue;
            }
            Instruction phi = builder.phi(scalar.name(), scalar.type());
            arrivals.forEach(arrival -> phi.addIncoming(arrival.valueOf(scalar), arrival.from()));
            bindings.assign(scalar, requireNonNull(phi.result()));
        }
    }

    @Override
    public Block vectorLoop(Node.VectorLoop node) {
        vectorWidth.note(node);
        emit(node.code());
        return builder.current();
    }

    @Override
    public Block scratch(Node.Scratch node) {
        new StackMemory(builder, loopIds)
                .lend(
                        arithmetic.value(node.needed(), builder.word()),
                        memory -> bindings.within(node.buffer(), memory, () -> emit(node.body())));
        return builder.current();
    }
}
