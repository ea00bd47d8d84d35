package dev.loopwright.pipeline.compare;

import dev.loopwright.engine.Controls;
import dev.loopwright.engine.Engine;
import dev.loopwright.engine.FunctionReport;
import dev.loopwright.engine.Stage;
import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.config.Config;
import dev.loopwright.pipeline.config.ConfigWriter;
import dev.loopwright.pipeline.config.NamePattern;
import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.InputFile;
import dev.loopwright.pipeline.report.Expectations;
import dev.loopwright.pipeline.report.FileReport;
import dev.loopwright.pipeline.report.PlainText;
import dev.loopwright.pipeline.report.Standing;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks for better orders and sizes for the hottest functions, by measuring. It changes one thing at a time. */
public final class Tuner {
    public static final String USUAL_OUTPUT = "loopwright.tuned.yaml";

    private static final double LEAST_SHARE = 0.01;
    private static final int FINALISTS = 2;

    private final Optimizer optimizer;
    private final Controls controls;
    private final List<InputFile> inputs;
    private final Consumer<String> progress;
    private final List<String> gains = new ArrayList<>();

    /** What a config makes of each input. */
    private record Build(Config config, List<Engine.Result> results, Path folder) {}

    private record Entrant(String order, Config config, Path folder, double seconds) {}

    public Tuner(Optimizer optimizer, Controls controls, List<InputFile> inputs, Consumer<String> progress) {
        this.optimizer = optimizer;
        this.controls = controls.describing();
        this.inputs = inputs;
        this.progress = progress;
    }

    /** @param text such as {@code 90s}, {@code 10m} or {@code 1h}; a bare number is seconds */
    public static Duration budget(String text) {
        Matcher parts =
                Pattern.compile("(\\d{1,6}) ?([smh]?)").matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw InputException.of("expected a budget such as 90s, 10m or 1h, not '" + text + "'");
        }
        return Duration.parse("PT" + parts.group(1) + (parts.group(2).isEmpty() ? "s" : parts.group(2)));
    }

    /** Returns the text of a config that holds the given one and the gains. */
    public String tune(Config given, Workload workload, Duration budget) {
        Stopwatch watch = new Stopwatch(workload, budget, InstantSource.system());
        try (Workspace workspace = new Workspace()) {
            Build best = build(
                    given,
                    inputs.stream()
                            .map(input -> optimizer.optimize(input, given, controls))
                            .toList(),
                    workspace);
            Expectations.check(given, reports(best.results), progress);
            double seconds = watch.baseline(best.folder);
            if (!watch.canScreen()) {
                throw InputException.of("the budget of " + budget.toSeconds()
                        + " s is too short: tuning needs at least 15 runs of the benchmark");
            }
            progress.accept("as it is: " + PlainText.time(seconds * 1e9));
            List<String> hottest = hottest(reports(best.results));
            for (int index = 0; index < hottest.size() && watch.canScreen(); index++) {
                progress.accept("function %d of %d, %s, with %d s left"
                        .formatted(
                                index + 1,
                                hottest.size(),
                                shown(hottest.get(index)),
                                watch.left().toSeconds()));
                best = improve(best, hottest.get(index), watch, workspace);
            }
            progress.accept((watch.canScreen() ? "" : "the budget is spent; ")
                    + (gains.isEmpty()
                            ? "nothing stood out from the noise"
                            : "kept " + PlainText.count(gains.size(), "gain")));
            return Stream.concat(Stream.of("Written by 'loopwright tune'."), gains.stream())
                            .map(line -> "# " + line + "\n")
                            .collect(Collectors.joining())
                    + ConfigWriter.write(best.config, optimizer.defaultConfig());
        }
    }

    /** Those that a pass has changed, or could with other options. */
    private List<String> hottest(List<FileReport> reports) {
        List<Standing> nests = Standing.of(reports, controls.profiling().known());
        double total = nests.stream().mapToDouble(Standing::nanoseconds).sum();
        return nests.stream()
                .filter(each -> each.nest().description().isPresent() && each.nanoseconds() >= LEAST_SHARE * total)
                .map(Standing::function)
                .distinct()
                .toList();
    }

    private Build improve(Build start, String function, Stopwatch watch, Workspace workspace) {
        Set<Path> tried = new HashSet<>(Set.of(start.folder));
        Build best = start;
        for (Optional<Build> better = Optional.of(start);
                better.isPresent();
                better = step(best, function, tried, watch, workspace)) {
            best = better.get();
        }
        return best;
    }

    private Optional<Build> step(Build holder, String function, Set<Path> tried, Stopwatch watch, Workspace workspace) {
        List<Entrant> entrants = new ArrayList<>();
        for (List<Stage> order : Alternatives.to(holder.config.passesFor(function))) {
            Optional<Build> build = watch.canScreen()
                    ? Optional.of(rebuild(
                            holder, function, holder.config.withOrder(keyOf(function, holder), order), workspace))
                    : Optional.empty();
            build.filter(each -> meetsExpectations(each) && tried.add(each.folder))
                    .ifPresent(each -> {
                        Entrant entrant = new Entrant(
                                order.isEmpty() ? "left alone" : Stage.spell(order),
                                each.config,
                                each.folder,
                                watch.screen(each.folder));
                        progress.accept("  " + entrant.order + ": "
                                + (Double.isFinite(entrant.seconds)
                                        ? PlainText.time(entrant.seconds * 1e9)
                                        : "too slow"));
                        entrants.add(entrant);
                    });
        }
        double toBeat = entrants.isEmpty() ? 0 : watch.screen(holder.folder);
        for (Entrant finalist : entrants.stream()
                .filter(each -> Stopwatch.isPromising(each.seconds, toBeat))
                .sorted(Comparator.comparingDouble(Entrant::seconds))
                .limit(FINALISTS)
                .toList()) {
            OptionalDouble gain = watch.confirm(finalist.folder, holder.folder);
            String verdict = gain.isPresent()
                    ? String.format(Locale.ROOT, "%.2f times as fast", gain.getAsDouble())
                    : "no clear gain";
            progress.accept("  measured again, " + finalist.order + ": " + verdict);
            if (gain.isPresent()) {
                gains.add(shown(function) + ", " + finalist.order + ": " + verdict);
                return Optional.of(rebuild(holder, function, finalist.config, workspace));
            }
        }
        return Optional.empty();
    }

    /** The source's name, unless an overload shares it. */
    private NamePattern keyOf(String function, Build build) {
        NamePattern readable = new NamePattern(PlainText.function(function));
        return reports(build.results).stream()
                        .flatMap(file -> file.functions().stream())
                        .map(FunctionReport::name)
                        .filter(readable::matches)
                        .allMatch(function::equals)
                ? readable
                : new NamePattern(function);
    }

    private static String shown(String function) {
        return PlainText.line(PlainText.function(function));
    }

    /** Only the files that hold the function are optimized again. */
    private Build rebuild(Build before, String function, Config config, Workspace workspace) {
        return build(
                config,
                IntStream.range(0, inputs.size())
                        .mapToObj(index -> before.results.get(index).functions().stream()
                                        .anyMatch(each -> each.name().equals(function))
                                ? optimizer.optimize(inputs.get(index), config, controls)
                                : before.results.get(index))
                        .toList(),
                workspace);
    }

    private Build build(Config config, List<Engine.Result> results, Workspace workspace) {
        return new Build(
                config,
                results,
                workspace.folderWith(IntStream.range(0, inputs.size())
                        .mapToObj(index -> new InputFile(
                                inputs.get(index).name(), results.get(index).ir()))
                        .toList()));
    }

    private List<FileReport> reports(List<Engine.Result> results) {
        return IntStream.range(0, inputs.size())
                .mapToObj(index -> new FileReport(
                        inputs.get(index).name(), results.get(index).functions()))
                .toList();
    }

    private boolean meetsExpectations(Build build) {
        try {
            Expectations.check(build.config, reports(build.results), warning -> {});
            return true;
        } catch (InputException unmet) {
            return false;
        }
    }
}
