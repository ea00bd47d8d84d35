package dev.loopwright.analysis.lift;

import dev.loopwright.ir.Attachments;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Metadata;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.lower.LoopIds;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Origin;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the {@code !llvm.loop} metadata of a loop. */
final class Pragmas {
    private final Metadata metadata;
    private final Set<LoopHints.Mark> marks = new HashSet<>();
    private final List<String> carried = new ArrayList<>();
    private final Set<String> parallelGroups = new HashSet<>();
    private int width;

    private Pragmas(Metadata metadata) {
        this.metadata = metadata;
    }

    static List<String> hintsOf(Metadata metadata, NaturalLoop loop) {
        return loop.latches().stream()
                .flatMap(latch -> LoopIds.hintsOf(metadata, latch.terminator()).stream())
                .toList();
    }

    static boolean has(Metadata metadata, NaturalLoop loop, String name) {
        return hintsOf(metadata, loop).stream()
                .anyMatch(hint -> LoopIds.nameOf(metadata, hint).equals(name));
    }

    /** The start of the loop statement, if the loop id names it. */
    static Origin origin(Function function, NaturalLoop loop) {
        Instruction test =
                loop.exiting().stream().findFirst().orElse(loop.header()).terminator();
        Instruction first = loop.header().instructions().stream()
                .filter(each -> each.line() > 0)
                .findFirst()
                .orElse(test);
        Attachments place = hintsOf(function.metadata(), loop).stream()
                .filter(hint -> function.metadata().location(hint).isPresent())
                .findFirst()
                .map(hint -> Attachments.NONE.with("dbg", hint))
                .orElse(test.attachments().only("dbg"));
        return new Origin(
                place.get("dbg")
                        .flatMap(function.metadata()::location)
                        .orElseGet(() -> Stream.concat(Stream.of(first, test), loop.instructions().stream())
                                .map(function::locate)
                                .reduce(SourceLocation::or)
                                .orElseThrow()
                                .or(function.start())),
                place);
    }

    static LoopHints of(Metadata metadata, NaturalLoop loop) {
        Pragmas pragmas = new Pragmas(metadata);
        hintsOf(metadata, loop).forEach(hint -> pragmas.read(hint, 0));
        boolean promised = !pragmas.parallelGroups.isEmpty()
                && loop.instructions().stream().allMatch(pragmas::isParallel);
        return new LoopHints(pragmas.marks, pragmas.width, List.copyOf(pragmas.carried), promised, Optional.empty());
    }

    private boolean isParallel(Instruction it) {
        boolean accesses = it.operation() instanceof Operation.Load
                || it.operation() instanceof Operation.Store
                || Transfers.isTransfer(it);
        return !accesses
                || it.attachments()
                        .get("llvm.access.group")
                        .filter(groups -> parallelGroups.contains(groups)
                                || metadata.operands(groups).stream().anyMatch(parallelGroups::contains))
                        .isPresent();
    }

    private void read(String hint, int depth) {
        String name = LoopIds.nameOf(metadata, hint).replace("llvm.loop.", "");
        List<String> values = metadata.operands(hint).stream().skip(1).toList();
        String value = values.isEmpty() ? "" : values.get(0).replaceFirst("^i\\d+ ", "");
        boolean on = !value.equals("false") && !value.equals("0");
        switch (name) {
            // Neither of these two is carried: they would let LLVM reorder sums.
            case "vectorize.enable" ->
                marks.add(on ? LoopHints.Pragma.VECTORIZE_FORCED : LoopHints.Pragma.VECTORIZE_FORBIDDEN);
            case "vectorize.width" -> width = value.matches("\\d{1,4}") ? Integer.parseInt(value) : 0;
            case "vectorize.scalable.enable" -> mark(on, LoopHints.Pragma.SCALABLE_WIDTH);
            case "isvectorized" -> mark(on, LoopHints.ForLlvm.VECTORIZED);
            case "distribute.enable" ->
                marks.add(on ? LoopHints.Pragma.DISTRIBUTE_FORCED : LoopHints.Pragma.DISTRIBUTE_FORBIDDEN);
            case "isdistributed" -> marks.add(LoopHints.ForLlvm.DISTRIBUTED);
            case "disable_nonforced" -> marks.add(LoopHints.Pragma.ONLY_FORCED);
            case "parallel_accesses" -> parallelGroups.addAll(values);
            // With two pragmas on a loop, clang puts the second one here.
            case "distribute.followup_all" ->
                values.stream()
                        .filter(each -> depth == 0)
                        .flatMap(each -> LoopIds.nameOf(metadata, each).isEmpty()
                                ? metadata.operands(each).stream().skip(1)
                                : Stream.of(each))
                        .filter(each -> !LoopIds.nameOf(metadata, each).endsWith("isdistributed"))
                        .forEach(each -> read(each, 1));
            default -> {}
        }
        if (width == 1) {
            marks.add(LoopHints.Pragma.VECTORIZE_FORBIDDEN);
        }
        boolean dropped = name.contains("followup")
                || name.equals("parallel_accesses")
                || name.equals("distribute.enable")
                || (name.startsWith("vectorize.")
                        && !(name.equals("vectorize.enable") && !on)
                        && !(name.equals("vectorize.width") && width == 1));
        if (!dropped && !carried.contains(hint)) {
            carried.add(hint);
        }
    }

    private void mark(boolean on, LoopHints.Mark mark) {
        if (on) {
            marks.add(mark);
        }
    }
}
