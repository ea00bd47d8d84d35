package dev.loopwright.validator;

import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs one tree on one input. Each method returns the value that its node assigns, if it assigns one. */
final class Run implements Node.Visitor<Optional<Term>> {
    private record Reserved(long start, long bytes) {}

    private final Input input;
    private final Numbers numbers;
    private final Watcher watcher;
    private final Set<Scalar> inPolynomials;
    private final int mostSteps;
    private final Algebra algebra;
    private final Memory memory;
    private final Map<Scalar, Term> scalars = new HashMap<>();
    private final Map<Value, Term> invariants = new HashMap<>();
    private final Map<Symbol, Reserved> buffers = new HashMap<>();
    private final List<Term> opaques = new ArrayList<>();
    private final Set<Long> unorderedCalls = new HashSet<>();
    private final Set<Node> reached = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Clock clock = new Clock();
    private @Nullable Lanes lanes;
    private int steps;
    private int reservations;

    Run(
            Input input,
            boolean readsExtremes,
            Numbers numbers,
            Watcher watcher,
            Set<Scalar> inPolynomials,
            int mostSteps) {
        this.input = input;
        this.numbers = numbers;
        this.watcher = watcher;
        this.inPolynomials = inPolynomials;
        this.mostSteps = mostSteps;
        this.algebra = new Algebra(input, readsExtremes);
        this.memory = new Memory(input);
        numbers.bind(input);
        inPolynomials.forEach(scalar -> numbers.bind(scalar, 0));
    }

    int steps() {
        return steps;
    }

    Set<Node> reached() {
        return reached;
    }

    Memory memory() {
        return memory;
    }

    /** The opaque statements in the order in which they ran, each with the memory that it saw. */
    List<Term> opaques() {
        return opaques;
    }

    /** Stands for the calls whose order and number cannot show. */
    Set<Long> unorderedCalls() {
        return unorderedCalls;
    }

    void execute(List<Node> nodes) {
        step();
        for (int position = 0; position < nodes.size(); position++) {
            Node node = nodes.get(position);
            step();
            reached.add(node);
            clock.enter(position);
            Optional<Term> value = node.accept(this);
            clock.leave();
            if (value.isPresent()) {
                assign(node.assigned().orElseThrow(), value.get());
            }
        }
    }

    private void step() {
        if (++steps > mostSteps) {
            throw Stop.skip("the runs take too many steps");
        }
    }

    private void assign(Scalar scalar, Term value) {
        scalars.put(scalar, value);
        if (inPolynomials.contains(scalar)) {
            numbers.bind(scalar, value.sample);
        }
    }

    Term valueOf(Operand operand) {
        if (operand instanceof Scalar scalar) {
            Term value = scalars.get(scalar);
            return value == null ? Term.undefined(scalar.type()) : value;
        } else if (operand instanceof Operand.Index index) {
            return index.value().asSymbol().orElse(null) instanceof Symbol.Variable variable
                            && variable.type().equals(index.type())
                    ? valueOf(variable.scalar())
                    : Term.constant(index.type(), numbers.of(index.value()));
        }
        return invariants.computeIfAbsent(((Operand.Invariant) operand).value(), this::invariant);
    }

    private Term invariant(Value value) {
        if (value instanceof Value.Int || input.values().containsKey(value)) {
            return Term.constant(value.type(), input.valueOf(value));
        } else if (value instanceof Value.Literal literal
                && List.of("poison", "undef").contains(literal.spelling())) {
            return Term.undefined(value.type());
        } else if (value instanceof Value.Literal literal && literal.spelling().equals("null")) {
            return Term.constant(value.type(), 0);
        }
        long hash = Term.mix(value.toString().hashCode(), value.type().bits());
        return Term.leaf(
                Term.Kind.OTHER, value.type(), hash, input.sample(value.type(), hash), () -> Input.nameOf(value));
    }

    private List<Term> valuesOf(List<Operand> operands) {
        List<Term> values = new ArrayList<>(operands.size());
        operands.forEach(operand -> values.add(valueOf(operand)));
        return values;
    }

    boolean holds(Condition condition) {
        return condition instanceof Condition.Truth truth
                ? isTrue(truth.value()) == truth.expected()
                : numbers.holds(condition);
    }

    private boolean isTrue(Operand operand) {
        Term value = valueOf(operand);
        if (value.isUndefined()) {
            throw Stop.skip("a branch depends on an undefined value");
        }
        return value.sample != 0;
    }

    @Override
    public Optional<Term> copy(Node.Copy node) {
        return Optional.of(valueOf(node.source()));
    }

    @Override
    public Optional<Term> compute(Node.Compute node) {
        return Optional.of(algebra.apply(node.operation(), node.target().type(), valuesOf(node.operands())));
    }

    @Override
    public Optional<Term> load(Node.Load node) {
        long address = addressOf(node);
        Term value = memory.load(address, node.access().type(), node.access().size());
        if (lanes != null) {
            lanes.record(clock.now(), node, address, value);
        }
        return Optional.of(value);
    }

    @Override
    public Optional<Term> store(Node.Store node) {
        long address = addressOf(node);
        Term value = valueOf(node.value());
        if (lanes != null) {
            lanes.record(clock.now(), node, address, value);
        }
        memory.store(address, value, node.access().size());
        return Optional.empty();
    }

    private long addressOf(Node.Memory node) {
        Access access = node.access();
        long offset = numbers.of(access.offset());
        Reserved buffer = buffers.get(access.base());
        if (buffer == null) {
            long address = numbers.of(access.base()) + offset;
            if (Math.abs(offset) >> (Input.REGION_BITS - 2) != 0 || Input.isScratch(address)) {
                throw Stop.skip("an address is out of all range");
            }
            watcher.access(node, address);
            return address;
        } else if (offset < 0 || offset + access.size() > buffer.bytes) {
            throw Stop.fault("the access at " + node.location() + " touches byte " + offset
                    + " of scratch memory that has " + buffer.bytes);
        }
        return buffer.start + offset;
    }

    @Override
    public Optional<Term> opaque(Node.Opaque node) {
        String name = algebra.nameOf(node.operation());
        Type type = node.assigned().map(Scalar::type).orElse(Type.VOID);
        Term call = algebra.plain(name, type, valuesOf(node.operands()), OptionalLong.empty());
        long hash = node.effect() == Node.Opaque.Effect.ANY ? memory.expose(call.hash) : call.hash;
        Term result = new Term(Term.Kind.OTHER, type, hash, input.sample(type, hash), () -> name, call.operands, null);
        if (node.effect() == Node.Opaque.Effect.SAME_ERRNO) {
            unorderedCalls.add(hash);
        } else {
            opaques.add(result);
        }
        return node.assigned().map(unused -> result);
    }

    @Override
    public Optional<Term> branch(Node.If node) {
        return arm(node, holds(node.condition()) ? 0 : 1);
    }

    @Override
    public Optional<Term> version(Node.Version node) {
        return arm(node, node.assumptions().stream().allMatch(each -> holds(each.condition())) ? 0 : 1);
    }

    private Optional<Term> arm(Node node, int arm) {
        executeAt(arm, node.bodies().get(arm));
        return Optional.empty();
    }

    private void executeAt(long time, List<Node> body) {
        clock.enter(time);
        execute(body);
        clock.leave();
    }

    @Override
    public Optional<Term> loop(Node.Loop node) {
        long lower = numbers.of(node.lower());
        long upper = numbers.of(node.upper());
        if (node.hints().isForThreads()) {
            onThreads(node, lower, upper);
            return Optional.empty();
        }
        boolean parallel = node.hints().promisedIndependent() && lower < upper;
        for (long counter = lower; counter < upper; counter++) {
            if (parallel) {
                watcher.enterParallel(counter == lower);
            }
            numbers.bind(node.counter(), counter);
            executeAt(counter, node.body());
        }
        if (parallel) {
            watcher.leaveParallel();
        }
        return Optional.empty();
    }

    /** In the order that is furthest from the written one: backwards, or each step for all iterations. */
    private void onThreads(Node.Loop node, long lower, long upper) {
        if (node.hints().has(LoopHints.Threads.PIPELINED) && node.body().get(0) instanceof Node.Loop steps) {
            Set<Symbol> own = Trees.all(node.body(), Node.Scratch.class).stream()
                    .map(Node.Scratch::buffer)
                    .collect(Collectors.toSet());
            if (Trees.all(node.body(), Node.Store.class).stream()
                    .map(store -> store.access().base())
                    .anyMatch(base -> base instanceof Symbol.Buffer && !own.contains(base))) {
                throw Stop.fault("the threads of the pipeline at " + node.location() + " store to one scratch memory");
            }
            loop(steps.withBody(List.of(node.withHints(LoopHints.NONE).withBody(steps.body()))));
            return;
        }
        for (long counter = upper - 1; counter >= lower; counter--) {
            numbers.bind(node.counter(), counter);
            executeAt(counter, node.body());
        }
    }

    @Override
    public Optional<Term> repeat(Node.Repeat node) {
        long round = 0;
        do {
            executeAt(round++, node.body());
        } while (isTrue(node.again()));
        return Optional.empty();
    }

    @Override
    public Optional<Term> vectorLoop(Node.VectorLoop node) {
        Node.Loop loop = node.effects();
        if (lanes != null) {
            return loop(loop);
        }
        long upper = numbers.of(loop.upper());
        long counter = numbers.of(loop.lower());
        while (counter < upper && !hasStopped(loop)) {
            Lanes group = new Lanes(memory, input);
            lanes = group;
            for (int lane = 0;
                    lane < node.mostLanes().orElse(Integer.MAX_VALUE) && counter < upper && !hasStopped(loop);
                    lane++) {
                numbers.bind(loop.counter(), counter++);
                execute(loop.body());
            }
            group.replay();
        }
        lanes = null;
        return Optional.empty();
    }

    /** Whether all that is left of the loop is to test a flag that is down. */
    private boolean hasStopped(Node.Loop loop) {
        return loop.body().size() == 1
                && loop.body().get(0) instanceof Node.If only
                && only.otherwise().isEmpty()
                && only.condition() instanceof Condition.Truth flag
                && flag.value() instanceof Scalar
                && !holds(flag);
    }

    @Override
    public Optional<Term> scratch(Node.Scratch node) {
        long needed = numbers.of(node.needed());
        if (needed < 0 || needed > node.bytes()) {
            throw Stop.fault("the scratch memory at " + node.location() + " needs " + needed + " bytes, of at most "
                    + node.bytes());
        }
        // A new address each time, since nothing survives from one reservation to the next.
        long start = Input.addressOfScratch(reservations++);
        buffers.put(node.buffer(), new Reserved(start, needed));
        numbers.bind(node.buffer(), start);
        execute(node.body());
        return Optional.empty();
    }
}
