package dev.loopwright.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.ir.PublicApi;
import dev.loopwright.loader.NativeLibrary;
import dev.loopwright.pass.PassApi;
import dev.loopwright.pipeline.ApiListing.Listed;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Holds the code to {@code docs/api.txt}, from which no line may ever go. */
class PublicApiTest {
    private static final Pattern OWN_TYPE = Pattern.compile("dev\\.loopwright\\.[\\w.$]*\\w");

    @Test
    void theInternalsCarryTheVersionOfTheRelease() {
        assertThat(Optimizer.version()).isEqualTo(PassApi.INTERNALS_VERSION);
    }

    @TestFactory
    Stream<DynamicTest> eachListedTypeKeepsItsPromise() throws Exception {
        List<Listed> api = ApiListing.read().types();
        assertThat(api).isNotEmpty();
        Set<String> names = api.stream().map(each -> each.type().getName()).collect(Collectors.toSet());
        return api.stream().map(listed -> DynamicTest.dynamicTest(listed.type().getName(), () -> check(listed, names)));
    }

    private static void check(Listed listed, Set<String> apiTypes) {
        Class<?> type = listed.type();
        Map<String, String> members = membersOf(type);
        assertThat(Modifier.isPublic(type.getModifiers()))
                .as("%s is public", type)
                .isTrue();
        // The modules of the loader and of the one annotation in the list come before that of the mark.
        assertThat(type.isAnnotation()
                        || type == NativeLibrary.class
                        || type.getNestHost().isAnnotationPresent(PublicApi.class))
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
        Stream<String> members = Stream.<Member[]>of(type.getConstructors(), type.getMethods(), type.getFields())
                .flatMap(Arrays::stream)
                .map(ApiListing::signatureOf);
        Stream<String> parents = Stream.of(type.getGenericInterfaces()).map(parent -> "is " + parent.getTypeName());
        return Stream.concat(members, parents)
                .collect(Collectors.toMap(
                        ApiListing::withoutPackages, signature -> signature, (first, second) -> first));
    }
}
