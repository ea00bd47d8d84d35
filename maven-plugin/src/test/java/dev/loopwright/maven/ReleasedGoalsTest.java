package dev.loopwright.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Each line of {@code released-goals.txt} is a goal with a parameter or a property that users' builds may name. */
class ReleasedGoalsTest {
    @Test
    void everyReleasedParameterRemains() throws IOException {
        List<String> offered = Pattern.compile("(?s)<goal>(\\w+)</goal>(.*?)</mojo>")
                .matcher(resource("/META-INF/maven/plugin.xml"))
                .results()
                .flatMap(goal -> Pattern.compile("(?<=<name>)\\w+|(?<=\\$\\{)loopwright\\.\\w+(?=}</)")
                        .matcher(goal.group(2))
                        .results()
                        .map(name -> goal.group(1) + " " + name.group()))
                .toList();

        assertThat(offered).containsAll(resource("/released-goals.txt").lines().toList());
    }

    private static String resource(String name) throws IOException {
        try (InputStream text = ReleasedGoalsTest.class.getResourceAsStream(name)) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
