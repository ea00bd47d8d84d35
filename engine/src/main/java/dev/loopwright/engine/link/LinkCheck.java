package dev.loopwright.engine.link;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds what a pass needs of Loopwright and would not get. The JVM links each reference when it first runs, so it would
 * notice only on the nest that takes that path.
 */
public final class LinkCheck {
    private final ClassLoader loader;
    private final Predicate<String> own;
    private final SortedSet<String> broken = new TreeSet<>();

    private LinkCheck(ClassLoader loader, String jar) {
        this.loader = loader;
        this.own = type -> jarOf(type, loader).filter(jar::equals).isPresent();
    }

    /** Describes each broken reference of a class, and of those in its jar that it leads to. */
    public static List<String> brokenReferences(Class<?> entry) {
        ClassLoader loader = entry.getClassLoader();
        Optional<String> jar = jarOf(entry.getName(), loader);
        // A generated class has no file to read, and what shares the engine's jar was built with it.
        if (jar.isEmpty() || jar.equals(jarOf(LinkCheck.class.getName(), LinkCheck.class.getClassLoader()))) {
            return List.of();
        }
        LinkCheck check = new LinkCheck(loader, jar.get());
        ClassReferences.reachedFrom(List.of(entry.getName()), check.own, loader).forEach(check::inspect);
        return List.copyOf(check.broken);
    }

    /** The address of the jar or folder that holds a class. */
    private static Optional<String> jarOf(String type, ClassLoader loader) {
        String file = ClassReferences.fileOf(type);
        return Optional.ofNullable(loader.getResource(file))
                .map(url -> url.toString().replace(file, ""));
    }

    private void inspect(ClassReferences user) {
        for (String type : user.types()) {
            if (ClassReferences.isLoopwright(type)) {
                require(type, found -> isVisible(found.getModifiers(), found, user), type);
            }
        }
        for (MemberReference member : user.members()) {
            // A class of the pass may inherit the member from one of ours.
            if (!broken.contains(member.owner())
                    && (ClassReferences.isLoopwright(member.owner()) || own.test(member.owner()))) {
                require(member.owner(), owner -> links(member, owner, user), member.describe());
            }
        }
        require(user.name(), type -> !lacksMethods(type), "the supertypes of " + user.name() + " as they were");
    }

    private void require(String type, Predicate<Class<?>> sound, String need) {
        try {
            if (!sound.test(Class.forName(type, false, loader))) {
                broken.add(need);
            }
        } catch (NoClassDefFoundError e) {
            // A library that the pass can do without is its own affair.
            String absent = String.valueOf(e.getMessage()).replace('/', '.');
            if (ClassReferences.isLoopwright(absent)) {
                broken.add(absent);
            }
        } catch (ClassNotFoundException | LinkageError e) {
            broken.add(need);
        }
    }

    private static boolean links(MemberReference reference, Class<?> owner, ClassReferences user) {
        return reference.suits(owner)
                && reference
                        .findIn(owner)
                        .filter(member -> isVisible(member.getModifiers(), member.getDeclaringClass(), user))
                        .isPresent();
    }

    private static boolean isVisible(int modifiers, Class<?> home, ClassReferences user) {
        if (Modifier.isPrivate(modifiers)
                && !user.name().startsWith(home.getNestHost().getName())) {
            return false;
        }
        return Modifier.isPublic(modifiers)
                || Modifier.isProtected(modifiers)
                || packageOf(user.name()).equals(home.getPackageName());
    }

    private static String packageOf(String type) {
        return type.substring(0, Math.max(0, type.lastIndexOf('.')));
    }

    /** Whether a supertype has gained an abstract method. */
    private static boolean lacksMethods(Class<?> type) {
        return !Modifier.isAbstract(type.getModifiers())
                && Stream.of(type.getMethods())
                        .filter(method -> Modifier.isAbstract(method.getModifiers()))
                        .map(Method::getDeclaringClass)
                        .anyMatch(parent -> ClassReferences.isLoopwright(parent.getName()));
    }
}
