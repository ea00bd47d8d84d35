package dev.loopwright.pipeline.compare;

import static java.util.stream.Collectors.joining;

import dev.loopwright.engine.FunctionReport;
import dev.loopwright.engine.NestReport;
import dev.loopwright.engine.Stage;
import dev.loopwright.pass.Remark;
import dev.loopwright.pipeline.report.ClangStyle;
import dev.loopwright.pipeline.report.FileReport;
import dev.loopwright.pipeline.report.PlainText;
import dev.loopwright.pipeline.report.Tally;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Trials as Markdown tables, padded so that they also read well as plain text. */
public final class ComparisonTable {
    private ComparisonTable() {}

    public static String render(List<Trial> trials) {
        return "Nests that each pass changed. Cost is modelled, and relative to the input.\n\n" + summary(trials) + "\n"
                + differences(trials) + faults(trials);
    }

    private static String summary(List<Trial> trials) {
        List<String> passes = trials.stream()
                .flatMap(trial -> trial.order().stream())
                .map(Stage::name)
                .distinct()
                .toList();
        List<String> header = new ArrayList<>(List.of("#", "Order"));
        header.addAll(passes);
        header.add("Cost");
        trials.get(0).seconds().ifPresent(unused -> header.add("Measured (s)"));
        List<List<String>> rows = new ArrayList<>();
        for (Trial trial : trials) {
            List<String> row = new ArrayList<>(List.of(String.valueOf(rows.size() + 1), trial.name()));
            Tally.of(trial.files(), passes).stream()
                    .filter(tally -> passes.contains(tally.pass()))
                    .forEach(tally -> row.add(String.valueOf(tally.nestsChanged())));
            row.add(cost(trial.relativeCost()));
            trial.seconds().ifPresent(seconds -> row.add(String.format(Locale.ROOT, "%.4g", seconds)));
            rows.add(row);
        }
        return table(header, rows);
    }

    /** Several nests may share a source location, as when a helper was inlined twice. */
    private record NestId(String file, String function, int index, String location) {}

    private record Result(String code, String cost) {}

    private static String differences(List<Trial> trials) {
        Map<NestId, Map<Result, List<Integer>>> results = new LinkedHashMap<>();
        for (int trial = 0; trial < trials.size(); trial++) {
            for (FileReport file : trials.get(trial).files()) {
                for (FunctionReport function : file.functions()) {
                    collect(file.file(), function, trial + 1, results);
                }
            }
        }
        List<List<String>> rows = new ArrayList<>();
        results.forEach((nest, outcomes) -> {
            if (outcomes.size() > 1) {
                outcomes.forEach((result, orders) -> rows.add(List.of(
                        "@" + PlainText.function(nest.function()) + " " + nest.location(),
                        result.cost(),
                        ranges(orders))));
            }
        });
        return rows.isEmpty()
                ? "The orders agree on every nest.\n"
                : "Nests on which the orders differ, with a row for each result.\n\n"
                        + table(List.of("Nest", "Cost", "Orders"), rows);
    }

    private static void collect(
            String file, FunctionReport function, int trial, Map<NestId, Map<Result, List<Integer>>> results) {
        List<NestReport> lifted = function.nests().stream()
                .filter(nest -> nest.description().isPresent())
                .toList();
        for (int index = 0; index < lifted.size(); index++) {
            NestReport.Description nest = lifted.get(index).description().orElseThrow();
            results.computeIfAbsent(
                            new NestId(
                                    file,
                                    function.name(),
                                    index,
                                    lifted.get(index).location().toString()),
                            id -> new LinkedHashMap<>())
                    .computeIfAbsent(new Result(nest.after(), cost(1 / nest.gain())), result -> new ArrayList<>())
                    .add(trial);
        }
    }

    private static String faults(List<Trial> trials) {
        return trials.stream()
                .flatMap(trial -> trial.files().stream()
                        .flatMap(file -> file.remarks().stream())
                        .filter(remark -> remark.kind() == Remark.Kind.FAILED)
                        .map(remark -> "\nUnder " + trial.name() + ": " + ClangStyle.headline(remark) + "\n"))
                .collect(joining());
    }

    /** Such as "1-3, 7". */
    private static String ranges(List<Integer> numbers) {
        StringJoiner text = new StringJoiner(", ");
        for (int first : numbers) {
            if (!numbers.contains(first - 1)) {
                int last = first;
                while (numbers.contains(last + 1)) {
                    last++;
                }
                text.add(first + (last > first ? "-" + last : ""));
            }
        }
        return text.toString();
    }

    private static String cost(double relative) {
        return String.format(Locale.ROOT, "%.3f", relative);
    }

    private static String table(List<String> header, List<List<String>> body) {
        List<List<String>> rows = Stream.concat(Stream.of(header), body.stream())
                .map(row -> row.stream()
                        .map(cell -> PlainText.line(cell).replaceAll("[|<]", "\\\\$0"))
                        .toList())
                .collect(Collectors.toCollection(ArrayList::new));
        List<Integer> widths = IntStream.range(0, header.size())
                .mapToObj(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .toList();
        rows.add(1, widths.stream().map("-"::repeat).toList());
        return rows.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(column -> row.get(column)
                                + " "
                                        .repeat(widths.get(column)
                                                - row.get(column).length()))
                        .collect(joining(" | ", "| ", " |\n")))
                .collect(joining());
    }
}
