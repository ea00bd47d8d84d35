package dev.loopwright.cli;

import static java.util.stream.Collectors.joining;

import dev.loopwright.engine.Observer;
import dev.loopwright.engine.PassCatalog;
import dev.loopwright.pipeline.report.PlainText;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** Prints, times and bisects as the debug options ask, in opt's wording. */
final class DebugObserver implements Observer {
    private final DebugOptions options;
    private final Streams streams;
    private final Map<String, Long> nanoseconds = new LinkedHashMap<>();
    private int steps;

    DebugObserver(DebugOptions options, Streams streams) {
        this.options = options;
        this.streams = streams;
    }

    @Override
    public boolean admit(Step step) {
        if (options.bisectLimit == null) {
            return true;
        }
        steps++;
        boolean runs = options.bisectLimit < 0 || steps <= options.bisectLimit;
        streams.say("BISECT: " + (runs ? "" : "NOT ") + "running pass (" + steps + ") " + name(step) + "\n");
        return runs;
    }

    @Override
    public void traced(Step step, String title, Supplier<String> text) {
        if (printsAfter(step)) {
            dump(name(step) + ": " + title, text.get());
        }
    }

    @Override
    public void ran(
            Step step, boolean changed, Supplier<String> before, Supplier<String> after, Supplier<String> schedule) {
        String title = "IR Dump After " + name(step);
        DebugOptions.Changes style = isWatched(step) ? options.printChanged : null;
        boolean lifted = step.pass().equals(PassCatalog.LIFT);
        if (style == DebugOptions.Changes.DIFF && changed) {
            dump(title, LineDiff.between(before.get(), after.get()));
        } else if (printsAfter(step)
                || (style != null && (changed || (lifted && style != DebugOptions.Changes.QUIET)))) {
            dump(
                    title,
                    schedule.get()
                                    .lines()
                                    .map(line -> "// schedule: " + line + "\n")
                                    .collect(joining())
                            + after.get());
        } else if (style == DebugOptions.Changes.ALL) {
            dump(title + " omitted because no change", "");
        }
    }

    @Override
    public void spent(String phase, long time) {
        nanoseconds.merge(phase, time, Long::sum);
    }

    void printTimes() {
        if (options.timePasses) {
            long total =
                    nanoseconds.values().stream().mapToLong(Long::longValue).sum();
            streams.say("===--- Pass execution timing report ---===\n  Wall time (s)    Name\n");
            nanoseconds.entrySet().stream()
                    .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                    .forEach(entry -> printTime(entry.getKey(), entry.getValue(), total));
            printTime("Total", total, total);
        }
    }

    private void printTime(String name, long time, long total) {
        streams.say(String.format(
                Locale.ROOT, "%8.4f (%5.1f%%)  %s\n", time / 1e9, 100.0 * time / Math.max(total, 1), name));
    }

    private boolean isWatched(Step step) {
        return options.functions.isEmpty()
                || options.functions.contains(step.function())
                || options.functions.contains(PlainText.function(step.function()));
    }

    private boolean printsAfter(Step step) {
        return isWatched(step) && (options.printAfterAll || options.printAfter.contains(step.pass()));
    }

    private static String name(Step step) {
        return PlainText.line(step.pass() + " on nest " + step.nest() + " in function " + step.function());
    }

    private void dump(String title, String text) {
        streams.say("; *** " + title + " ***\n" + (text.isEmpty() ? "" : PlainText.lines(text) + "\n"));
    }
}
