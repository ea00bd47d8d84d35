package dev.loopwright.pipeline;

import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The contents of {@code docs/api.txt}, and the way that it spells a member. */
record ApiListing(List<Listed> types) {
    private static final Pattern PACKAGE = Pattern.compile("\\b(?:[a-z]\\w*\\.)+(?=[A-Z])");

    /** Users write their own classes for a type that is {@code implemented}. */
    record Listed(Class<?> type, boolean implemented, List<String> members) {}

    static ApiListing read() throws IOException, ClassNotFoundException {
        return parse(Files.readAllLines(Path.of("..", "docs", "api.txt")));
    }

    static ApiListing parse(List<String> lines) throws ClassNotFoundException {
        List<Listed> types = new ArrayList<>();
        for (String line : lines) {
            if (line.startsWith("  ")) {
                types.get(types.size() - 1).members().add(line.strip());
            } else if (line.startsWith("use ") || line.startsWith("implement ")) {
                types.add(new Listed(
                        Class.forName(line.substring(line.indexOf(' ') + 1)),
                        line.startsWith("implement "),
                        new ArrayList<>()));
            }
        }
        return new ApiListing(types);
    }

    Optional<Listed> find(String type) {
        return types.stream().filter(each -> each.type().getName().equals(type)).findFirst();
    }

    boolean lists(Class<?> type, Member member) {
        return find(type.getName())
                .filter(listed -> listed.members().contains(lineOf(member)))
                .isPresent();
    }

    static String lineOf(Member member) {
        return withoutPackages(signatureOf(member));
    }

    /** With the packages of the types in it. */
    static String signatureOf(Member member) {
        String generic =
                member instanceof Field field ? field.toGenericString() : ((Executable) member).toGenericString();
        return generic.replace(member.getDeclaringClass().getName() + "." + member.getName(), member.getName())
                .replaceAll("public |final ", "");
    }

    static String withoutPackages(String signature) {
        return PACKAGE.matcher(signature).replaceAll("");
    }
}
