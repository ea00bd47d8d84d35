package dev.loopwright.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.ir.PublicApi;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Holds the code to {@code docs/api.txt}, from which no line may ever go. */
class PublicApiTest {
    private static final Pattern PACKAGE = Pattern.compile("\\b(?:[a-z]\\w*\\.)+(?=[A-Z])");
    private static final Pattern OWN_TYPE = Pattern.compile("dev\\.loopwright\\.[\\w.$]*\\w");

    /** Users write their own classes for a type that is {@code implemented}. */
    private record Listed(Class<?> type, boolean implemented, List<String> members) {}

    @TestFactory
    Stream<DynamicTest> eachListedTypeKeepsItsPromise() throws Exception {
        List<Listed> api = read();
        Set<String> names = api.stream().map(each -> each.type().getName()).collect(Collectors.toSet());
        return api.stream().map(listed -> DynamicTest.dynamicTest(listed.type().getName(), () -> check(listed, names)));
    }

    private static void check(Listed listed, Set<String> apiTypes) {
        Class<?> type = listed.type();
        Map<String, String> members = membersOf(type);
        assertThat(Modifier.isPublic(type.getModifiers()))
                .as("%s is public", type)
                .isTrue();
        // The module of the one annotation in the list comes before that of the mark.
        assertThat(type.isAnnotation() || type.getNestHost().isAnnotationPresent(PublicApi.class))
                .as("%s is marked", type)
                .isTrue();
        assertThat(members.keySet()).as("the members of %s", type).containsAll(listed.members());
        assertThat(listed.members().stream()
                        .flatMap(member -> OWN_TYPE.matcher(members.get(member)).results())
                        .map(MatchResult::group))
                .as("the types that %s exposes", type)
                .allMatch(apiTypes::contains);
        if (listed.implemented()) {
            assertThat(members.keySet().stream().filter(member -> member.startsWith("abstract ")))
                    .as("what a user's %s must implement", type)
                    .allMatch(listed.members()::contains);
        }
    }

    /** For each public member, its signature without packages and its signature with them. */
    private static Map<String, String> membersOf(Class<?> type) {
        return Stream.of(
                        Stream.of(type.getConstructors()).map(Constructor::toGenericString),
                        Stream.of(type.getMethods()).map(method -> unqualified(method.toGenericString(), method)),
                        Stream.of(type.getFields()).map(field -> unqualified(field.toGenericString(), field)),
                        Stream.of(type.getGenericInterfaces()).map(parent -> "is " + parent.getTypeName()))
                .flatMap(signatures -> signatures)
                .map(signature -> signature.replaceAll("public |final ", ""))
                .collect(Collectors.toMap(
                        signature -> PACKAGE.matcher(signature).replaceAll(""),
                        signature -> signature,
                        (first, second) -> first));
    }

    private static String unqualified(String signature, Member member) {
        return signature.replace(member.getDeclaringClass().getName() + "." + member.getName(), member.getName());
    }

    private static List<Listed> read() throws IOException, ClassNotFoundException {
        List<Listed> api = new ArrayList<>();
        for (String line : Files.readAllLines(Path.of("..", "docs", "api.txt"))) {
            if (line.startsWith("  ")) {
                api.get(api.size() - 1).members().add(line.strip());
            } else if (line.startsWith("use ") || line.startsWith("implement ")) {
                api.add(new Listed(
                        Class.forName(line.substring(line.indexOf(' ') + 1)),
                        line.startsWith("implement "),
                        new ArrayList<>()));
            }
        }
        assertThat(api).isNotEmpty();
        return api;
    }
}
