package dev.loopwright.engine.link;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Optional;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * A field, method or constructor as a class file names it.
 *
 * @param owner the binary name of the type through which it is reached, which may only inherit it
 */
public record MemberReference(String owner, String name, String descriptor, boolean isStatic, Kind kind) {
    private static final String CONSTRUCTOR = "<init>";

    /** A call is compiled for a class or for an interface, and fails on the other. */
    public enum Kind {
        FIELD,
        CLASS_METHOD,
        INTERFACE_METHOD
    }

    /** A type and all its supertypes, with classes before interfaces, as the JVM searches them. */
    public static Stream<Class<?>> lineage(Class<?> type) {
        Stream<Class<?>> parents =
                Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()));
        return Stream.concat(Stream.of(type), parents.flatMap(MemberReference::lineage));
    }

    /** The member of this name and descriptor that a type declares or inherits. */
    public Optional<Member> findIn(Class<?> type) {
        Stream<Class<?>> searched =
                name.equals(CONSTRUCTOR) ? Stream.of(type) : Stream.concat(lineage(type), Stream.of(Object.class));
        return searched.flatMap(this::namesakesIn)
                .filter(member -> descriptorOf(member).equals(descriptor))
                .filter(member -> Modifier.isStatic(member.getModifiers()) == isStatic)
                .findFirst();
    }

    boolean suits(Class<?> type) {
        return kind == Kind.FIELD || type.isInterface() == (kind == Kind.INTERFACE_METHOD);
    }

    private Stream<Member> namesakesIn(Class<?> type) {
        if (name.equals(CONSTRUCTOR)) {
            return Stream.<Member>of(type.getDeclaredConstructors());
        }
        Member[] members = kind == Kind.FIELD ? type.getDeclaredFields() : type.getDeclaredMethods();
        return Stream.of(members).filter(member -> member.getName().equals(name));
    }

    private static String descriptorOf(Member member) {
        if (member instanceof Field field) {
            return Type.getDescriptor(field.getType());
        }
        return member instanceof Method method
                ? Type.getMethodDescriptor(method)
                : Type.getConstructorDescriptor((Constructor<?>) member);
    }

    /** As in Java source, such as {@code dev.loopwright.ir.nest.Trees.hasLoop(List)}. */
    String describe() {
        if (kind == Kind.FIELD) {
            return owner + "." + name;
        }
        String parameters = Stream.of(Type.getArgumentTypes(descriptor))
                .map(type -> type.getClassName().replaceFirst(".*\\.", ""))
                .collect(joining(", ", "(", ")"));
        return (name.equals(CONSTRUCTOR) ? "new " + owner : owner + "." + name) + parameters;
    }
}
