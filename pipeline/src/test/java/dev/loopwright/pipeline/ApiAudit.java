package dev.loopwright.pipeline;

import dev.loopwright.engine.link.ClassReferences;
import dev.loopwright.engine.link.MemberReference;
import java.lang.reflect.Member;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Finds what compiled classes use of Loopwright beyond the listed API. */
final class ApiAudit {
    private final ApiListing api;
    private final Predicate<String> own;
    private final ClassLoader loader;
    private final SortedMap<String, SortedSet<String>> missing = new TreeMap<>();
    private final Set<String> implemented = new HashSet<>();

    private ApiAudit(ApiListing api, Predicate<String> own, ClassLoader loader) {
        this.api = api;
        this.own = own;
        this.loader = loader;
    }

    /** The lines that the listing lacks for some top-level classes and those nested in them; empty if there are none. */
    static String unlisted(ApiListing api, Collection<String> classes, ClassLoader loader)
            throws ClassNotFoundException {
        ApiAudit audit = new ApiAudit(api, type -> classes.contains(type.replaceFirst("\\$.*", "")), loader);
        for (ClassReferences user : ClassReferences.reachedFrom(classes, audit.own, loader)) {
            audit.inspectTypes(user);
            for (MemberReference reference : user.members()) {
                audit.inspect(reference);
            }
        }
        return audit.print();
    }

    private boolean needsListing(String type) {
        return ClassReferences.isLoopwright(type) && !own.test(type);
    }

    private void inspectTypes(ClassReferences user) {
        implemented.addAll(user.implemented());
        for (String type : user.types()) {
            boolean listed = api.find(type)
                    .filter(entry -> entry.implemented() || !user.implemented().contains(type))
                    .isPresent();
            if (needsListing(type) && !listed) {
                missingOf(type);
            }
        }
    }

    private void inspect(MemberReference reference) throws ClassNotFoundException {
        if (!needsListing(reference.owner()) && !own.test(reference.owner())) {
            return;
        }
        Class<?> owner = Class.forName(reference.owner(), false, loader);
        // An override is promised wherever a supertype promises the method, as Object does for equals.
        if (MemberReference.lineage(owner).noneMatch(type -> promises(type, reference))) {
            Member member = reference.findIn(owner).orElseThrow();
            missingOf(member.getDeclaringClass().getName()).add(ApiListing.lineOf(member));
        }
    }

    private boolean promises(Class<?> type, MemberReference reference) {
        return reference
                .findIn(type)
                .filter(member -> !needsListing(member.getDeclaringClass().getName()) || api.lists(type, member))
                .isPresent();
    }

    private SortedSet<String> missingOf(String type) {
        return missing.computeIfAbsent(type, key -> new TreeSet<>());
    }

    private String print() {
        StringBuilder text = new StringBuilder();
        missing.forEach((type, members) -> {
            text.append(implemented.contains(type) ? "implement " : "use ")
                    .append(type)
                    .append('\n');
            members.forEach(member -> text.append("  ").append(member).append('\n'));
        });
        return text.toString();
    }
}
