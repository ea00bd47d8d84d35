package dev.loopwright.engine;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.engine.profile.NestCounters;
import dev.loopwright.engine.profile.Profile;
import dev.loopwright.engine.profile.Recorder;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.lower.NestLowering;
import dev.loopwright.ir.lower.Tallies;
import dev.loopwright.ir.text.Verifier;
import java.util.List;
import java.util.Optional;

/** Puts a function's new nests in their places, with counters around all its nests if a profile is to be recorded. */
record FunctionLowering(Function function, String name, Analyses analyses, Optional<Recorder> recorder) {
    /** @param joined how many of them, at the front, stand around others and so are lowered last */
    Function lower(List<Outcome> outcomes, int joined) {
        List<Optional<NestCounters>> counters =
                outcomes.stream().map(this::countersFor).toList();
        for (int turn = 0; turn < outcomes.size(); turn++) {
            int index = (turn + joined) % outcomes.size();
            Tallies tallies = counters.get(index).<Tallies>map(each -> each).orElse(Tallies.NONE);
            outcomes.get(index)
                    .change()
                    .ifPresent(change -> NestLowering.replace(
                            function, change.before().site(), change.before().nest(), change.after(), tallies));
        }
        // A refused loop is listed before those inside it.
        for (int index = 0; index < outcomes.size(); index++) {
            Outcome outcome = outcomes.get(index);
            Profile.Key key = Profile.Key.of(
                    outcome.report().location(), name, outcome.report().key());
            counters.get(index)
                    .ifPresent(each -> each.close(
                            recorder.orElseThrow(),
                            key,
                            outcome.change().map(Outcome.Change::code).orElse("")));
        }
        function.removeUnreachableBlocks();
        Verifier.forgetLostDebugValues(function);
        Verifier.verify(function);
        function.helpers().forEach(Verifier::verify);
        return function;
    }

    private Optional<NestCounters> countersFor(Outcome outcome) {
        Optional<NestCounters> counters = outcome.loop()
                .filter(loop -> recorder.isPresent() && loop.entries().size() == 1)
                .map(loop -> new NestCounters(function, loop, outcome.isLifted()));
        counters.ifPresent(each ->
                outcome.change().ifPresent(change -> each.survey(change.before().nest(), analyses)));
        return counters;
    }
}
