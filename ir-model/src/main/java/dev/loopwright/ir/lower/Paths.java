package dev.loopwright.ir.lower;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Metadata;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Emits the body of a loop that flags steer, with a jump for each flag that is known. LLVM would turn the joins into
 * selects before it saw through the flags, which makes a search twice as slow.
 */
record Paths(TreeEmitter emitter, Builder builder, Bindings bindings, Arithmetic arithmetic, Set<Scalar> assigned) {
    /** Each path that stays apart gets its own copy of what follows. */
    private static final int MOST_APART = 3;

    private static final int TRIPS_FOR_AN_EXIT = 31;

    /**
     * Returns the ends of the paths, which have no terminator yet.
     *
     * @param later the scalars that are read after the statements
     */
    List<TreeEmitter.Arrival> follow(List<Node> nodes, List<TreeEmitter.Arrival> from, Set<Scalar> later) {
        List<TreeEmitter.Arrival> open = from;
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            List<Node> rest = nodes.subList(i + 1, nodes.size());
            List<TreeEmitter.Arrival> next = new ArrayList<>();
            for (List<TreeEmitter.Arrival> alike :
                    open.size() == 1 ? List.of(open) : grouped(open, read(nodes.subList(i, nodes.size()), later))) {
                resume(alike);
                next.addAll(node instanceof Node.If branch ? fork(branch, read(rest, later)) : step(node));
            }
            open = next;
        }
        return open;
    }

    /** Goes on where the paths meet. */
    void resume(List<TreeEmitter.Arrival> paths) {
        if (paths.size() == 1) {
            builder.resume(paths.get(0).from());
            bindings.restore(paths.get(0).values());
            return;
        }
        Block join = new Block("lw.join");
        paths.forEach(path -> leave(path, join));
        emitter.join(join, assigned, paths);
    }

    void leave(TreeEmitter.Arrival path, Block target) {
        builder.resume(path.from());
        builder.jump(target);
    }

    /**
     * Says that the branches which commit to leaving are rarely taken. LLVM assumes that of a loop's exits, but forgets it when
     * it unrolls the loop.
     */
    void weighExits(Block header, Block after, Metadata metadata) {
        List<Block> blocks = builder.blocks()
                .subList(builder.blocks().indexOf(header), builder.blocks().size());
        Set<Block> leaving = new HashSet<>(Set.of(after));
        for (int i = blocks.size() - 1; i >= 0; i--) {
            Instruction end = blocks.get(i).terminator();
            if (leaving.containsAll(end.blocks())) {
                leaving.add(blocks.get(i));
            } else if (!end.blocks().contains(header) && !Collections.disjoint(end.blocks(), leaving)) {
                Stream<String> weights =
                        end.blocks().stream().map(next -> "i32 " + (leaving.contains(next) ? 1 : TRIPS_FOR_AN_EXIT));
                end.setAttachments(end.attachments()
                        .with(
                                "prof",
                                metadata.tuple(Stream.concat(Stream.of("!\"branch_weights\""), weights)
                                        .toList())));
            }
        }
    }

    private static Set<Scalar> read(List<Node> nodes, Set<Scalar> later) {
        Set<Scalar> read = Trees.read(nodes);
        read.addAll(later);
        return read;
    }

    private static Collection<List<TreeEmitter.Arrival>> grouped(List<TreeEmitter.Arrival> open, Set<Scalar> read) {
        Map<List<Optional<Value>>, List<TreeEmitter.Arrival>> groups = open.stream()
                .collect(Collectors.groupingBy(
                        path -> read.stream()
                                .filter(scalar -> scalar.type().equals(Type.I1))
                                .map(flag -> Optional.of(path.valueOf(flag)).filter(Value.Int.class::isInstance))
                                .toList(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return groups.size() > MOST_APART ? List.of(open) : groups.values();
    }

    private List<TreeEmitter.Arrival> step(Node node) {
        emitter.emit(List.of(node));
        return List.of(emitter.arrival());
    }

    private List<TreeEmitter.Arrival> fork(Node.If branch, Set<Scalar> later) {
        if (branch.condition() instanceof Condition.Truth truth
                && arithmetic.operand(truth.value()) instanceof Value.Int known) {
            return follow(
                    (known.value() != 0) == truth.expected() ? branch.then() : branch.otherwise(),
                    List.of(emitter.arrival()),
                    later);
        }
        builder.at(branch.origin());
        List<Block> arms = List.of(new Block("lw.if"), new Block("lw.not"));
        builder.branch(arithmetic.test(branch.condition()), arms.get(0), arms.get(1));
        Map<Scalar, Value> before = bindings.snapshot();
        List<TreeEmitter.Arrival> ends = new ArrayList<>();
        for (int arm = 0; arm < arms.size(); arm++) {
            builder.start(arms.get(arm));
            bindings.restore(before);
            ends.addAll(follow(branch.bodies().get(arm), List.of(emitter.arrival()), later));
        }
        return ends;
    }
}
