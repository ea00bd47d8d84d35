package dev.loopwright.pass.tile;

import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.nest.Node;
import java.util.Map;
import java.util.Optional;

/** The first reason for which each loop was not tiled. */
record Refused(Map<SourceLocation, Reason> first) {
    <T> Optional<T> granted(Verdict<T> verdict, Node.Loop loop) {
        verdict.refusal()
                .filter(reason -> !reason.equals(Lanes.NO_TILING))
                .ifPresent(reason -> first.putIfAbsent(loop.location(), reason));
        return verdict.granted();
    }
}
