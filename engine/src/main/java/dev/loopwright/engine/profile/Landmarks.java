package dev.loopwright.engine.profile;

import dev.loopwright.analysis.lift.NestFinder;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.cfg.NaturalLoop;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The names by which a profile knows a nest and its parts. They count lines from the nest's own, so they hold for each
 * target, and when code above it changes. The nest's name changes when its loops, stores or calls move.
 */
record Landmarks(Function function, NaturalLoop root, SourceLocation start) {
    private static final int MOST_OF_A_KIND = 16;

    /** A branch, and the successor that it guards. */
    record Fork(Instruction branch, int side, String at) {}

    static Landmarks of(Function function, NaturalLoop root) {
        return new Landmarks(function, root, NestFinder.startOf(function, root));
    }

    String shape() {
        Stream<SourceLocation> effects = root.instructions().stream()
                .filter(each -> each.operation() instanceof Operation.Store
                        || (each.operation() instanceof Operation.Call
                                && !each.operation().calls("llvm")))
                .map(function::locate);
        return Integer.toHexString(Stream.concat(
                        root.withDescendants().stream().map(loop -> NestFinder.startOf(function, loop)), effects)
                .filter(this::isNear)
                .map(this::at)
                .distinct()
                .sorted()
                .toList()
                .hashCode());
    }

    private boolean isNear(SourceLocation place) {
        return place.line() > 0 && place.file().equals(start.file());
    }

    String at(SourceLocation place) {
        return (place.line() - start.line()) + ":" + place.column();
    }

    /** The loops inside a refused one are nests of their own. */
    List<NaturalLoop> loops(boolean isLifted) {
        return (isLifted ? root.withDescendants() : List.of(root))
                .stream()
                        .filter(loop -> isNear(NestFinder.startOf(function, loop)))
                        .limit(MOST_OF_A_KIND)
                        .toList();
    }

    /** Exits and the guards of loops are told by the trip counts. */
    List<Fork> forks(boolean isLifted) {
        Set<SourceLocation> loops = root.withDescendants().stream()
                .map(loop -> NestFinder.startOf(function, loop))
                .collect(Collectors.toSet());
        return loops(isLifted).stream()
                .flatMap(loop -> loop.blocks().stream()
                        .filter(block -> loop.children().stream().noneMatch(inner -> inner.contains(block))
                                && block.successors().size() == 2
                                && loop.blocks().containsAll(block.successors())))
                .map(Block::terminator)
                .filter(end -> end.operation() instanceof Operation.Branch
                        && isNear(function.locate(end))
                        && !loops.contains(function.locate(end)))
                .flatMap(branch -> fork(branch).stream())
                .limit(MOST_OF_A_KIND)
                .toList();
    }

    /** LLVM turns conditions round, so the name says where the branch leads. */
    private Optional<Fork> fork(Instruction branch) {
        return IntStream.range(0, 2)
                .boxed()
                .flatMap(side -> guardedBy(branch, side).map(line -> Map.entry(side, line)).stream())
                .min(Map.Entry.comparingByValue())
                .map(side -> new Fork(
                        branch, side.getKey(), at(function.locate(branch)) + ">" + (side.getValue() - start.line())));
    }

    private Optional<Integer> guardedBy(Instruction branch, int side) {
        Block arm = branch.blocks().get(side);
        return root.blocks().stream()
                                .filter(block -> block.successors().contains(arm))
                                .count()
                        > 1
                ? Optional.empty()
                : arm.instructions().stream()
                        .map(function::locate)
                        .filter(this::isNear)
                        .map(SourceLocation::line)
                        .findFirst();
    }
}
