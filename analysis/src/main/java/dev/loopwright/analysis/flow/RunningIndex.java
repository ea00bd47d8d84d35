package dev.loopwright.analysis.flow;

import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An index or a pointer that each iteration moves by one of a few constants, as {@code count} in {@code if (c) out[count++] = x}.
 *
 * @param paths the ways through one iteration, as far as they matter to it
 */
public record RunningIndex(Scalar scalar, List<Path> paths) {
    /**
     * @param decisions the branches and choices on the way, in order
     * @param offsets for each access on the way whose address holds the index, how far that has moved in this iteration
     */
    public record Path(long step, List<Decision> decisions, Map<Node.Memory, Long> offsets) {}

    /** Whether the condition of a branch holds, or the first operand of a select or an extension. */
    public record Decision(Node node, boolean holds) {}

    /** Those of an innermost loop that some statement reads between two steps, so that they are no mere counts. */
    public static List<RunningIndex> in(Node.Loop loop) {
        return Trees.hasLoop(loop.body())
                ? List.of()
                : Liveness.carriedBy(loop).stream()
                        .filter(scalar -> scalar.type() instanceof Type.Pointer
                                || (scalar.type() instanceof Type.Int
                                        && scalar.type().bits() > 1))
                        .filter(scalar -> Reduction.of(loop, scalar, Set.of()).isEmpty())
                        .flatMap(scalar ->
                                PathSearch.of(loop.body(), scalar)
                                        .map(paths -> new RunningIndex(scalar, paths))
                                        .stream())
                        .toList();
    }

    /** Distinct, and in ascending order. */
    public List<Long> steps() {
        return paths.stream().map(Path::step).distinct().sorted().toList();
    }

    /** Those that lead through the access. Empty unless the index is the only scalar of the loop in its address. */
    public List<Path> through(Node.Memory memory) {
        return paths.stream().filter(path -> path.offsets.containsKey(memory)).toList();
    }

    /** For an access that some path leads {@link #through}: the symbol in its address that holds the index. */
    public static Symbol.Variable variableIn(Access access, Node.Loop loop) {
        Set<Scalar> assigned = Trees.assigned(loop.body());
        return access.address().symbols().stream()
                .flatMap(symbol -> symbol instanceof Symbol.Variable variable && assigned.contains(variable.scalar())
                        ? Stream.of(variable)
                        : Stream.empty())
                .findFirst()
                .orElseThrow();
    }

    /**
     * The address of the next element, if the access takes neighbouring elements, one in each iteration that moves the
     * index. A store may also run in the others, since the next one overwrites it.
     */
    public Optional<Polynomial> packs(Node.Memory memory, Node.Loop loop) {
        List<Path> through = through(memory);
        List<Long> offsets = through.stream()
                .map(path -> path.offsets.get(memory))
                .distinct()
                .toList();
        if (offsets.size() != 1
                || steps().size() != 2
                || !steps().contains(0L)
                || memory.access().offset().mentions(loop.counter())) {
            return Optional.empty();
        }
        Access access = memory.access();
        Symbol.Variable variable = variableIn(access, loop);
        long step = steps().get(0) + steps().get(1);
        boolean exactly = paths.stream().allMatch(path -> path.offsets.containsKey(memory) == (path.step != 0));
        return access.address()
                .stride(variable)
                .filter(bytes -> bytes.times(step).is(access.size())
                        && (exactly || (memory instanceof Node.Store && through.size() == paths.size())))
                .map(bytes -> access.address()
                        .substitute(
                                variable,
                                Polynomial.of(new Symbol.Variable(scalar, variable.unsigned()))
                                        .plus(offsets.get(0))));
    }
}
