package dev.loopwright.pipeline.random;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A line of C, or a header with a body. Any statement can be removed and leave a valid kernel. */
record Statement(String text, List<Statement> body, boolean isBlock) {
    static Statement line(String text) {
        return new Statement(text, List.of(), false);
    }

    static Statement block(String header, List<Statement> body) {
        return new Statement(header, body, true);
    }

    static String print(List<Statement> statements, String indent) {
        return statements.stream()
                .map(each -> indent
                        + each.text
                        + (each.isBlock ? " {\n" + print(each.body, indent + "  ") + indent + "}\n" : "\n"))
                .collect(Collectors.joining());
    }

    /** Every list that lacks one statement, at any depth. */
    static Stream<List<Statement>> withOneLess(List<Statement> statements) {
        return IntStream.range(0, statements.size()).boxed().flatMap(index -> {
            Statement chosen = statements.get(index);
            Stream<List<Statement>> inside = withOneLess(chosen.body).map(body -> List.of(block(chosen.text, body)));
            return Stream.concat(Stream.of(List.<Statement>of()), inside)
                    .map(replacement -> Stream.of(
                                    statements.subList(0, index),
                                    replacement,
                                    statements.subList(index + 1, statements.size()))
                            .flatMap(List::stream)
                            .toList());
        });
    }
}
