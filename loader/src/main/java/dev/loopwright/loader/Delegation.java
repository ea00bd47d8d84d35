package dev.loopwright.loader;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.Objects;
import java.util.UUID;

/**
 * Loads a library on behalf of a class. The JVM gives a library to the class loader of whoever calls {@code
 * System.load}, and that may be a parent of the owner's, as in an application server.
 */
final class Delegation {
    private static final int CLASS = 7;
    private static final int STRING = 8;
    private static final int METHOD = 10;
    private static final int NAME_AND_TYPE = 12;
    private static final int LDC = 0x12;
    private static final int INVOKESTATIC = 0xb8;
    private static final int RETURN = 0xb1;

    private Delegation() {}

    static void load(Class<?> owner, Path library) {
        if (Objects.equals(owner.getClassLoader(), Delegation.class.getClassLoader())) {
            System.load(library.toString());
            return;
        }
        try {
            if (System.getProperty("java.specification.version", "").equals("1.8")) {
                Method load = Runtime.class.getDeclaredMethod("load0", Class.class, String.class);
                load.setAccessible(true);
                load.invoke(Runtime.getRuntime(), owner, library.toString());
            } else {
                loadFromNeighbour(owner, library);
            }
        } catch (ReflectiveOperationException | IOException e) {
            Throwable cause = e instanceof InvocationTargetException && e.getCause() != null ? e.getCause() : e;
            if (cause instanceof UnsatisfiedLinkError) {
                throw (UnsatisfiedLinkError) cause;
            }
            throw Unpacker.failure(
                    "cannot load a library for " + owner + " (" + cause + "); open its package to the loader, or let it"
                            + " call System.load with the result of NativeLibrary.path",
                    cause);
        }
    }

    /** By reflection, since Java 8 has neither method. */
    private static void loadFromNeighbour(Class<?> owner, Path library)
            throws ReflectiveOperationException, IOException {
        String name = owner.getName() + "$Loader" + UUID.randomUUID().toString().replace("-", "");
        Object lookup = MethodHandles.class
                .getMethod("privateLookupIn", Class.class, MethodHandles.Lookup.class)
                .invoke(null, owner, MethodHandles.lookup());
        MethodHandles.Lookup.class.getMethod("defineClass", byte[].class).invoke(lookup, classThatLoads(name, library));
        Class.forName(name, true, owner.getClassLoader());
    }

    /** The class file of {@code final class NAME { static { System.load(LIBRARY); } }}. */
    private static byte[] classThatLoads(String name, Path library) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(file);
        out.writeInt(0xcafebabe);
        shorts(out, 0, 52, 16);
        // The constants 1 to 9, and then 10 to 15, which refer to them.
        for (String text : new String[] {
            name.replace('.', '/'),
            "java/lang/Object",
            "java/lang/System",
            "load",
            "(Ljava/lang/String;)V",
            library.toString(),
            "<clinit>",
            "()V",
            "Code"
        }) {
            out.writeByte(1);
            out.writeUTF(text);
        }
        tagged(out, CLASS, 1);
        tagged(out, CLASS, 2);
        tagged(out, CLASS, 3);
        tagged(out, NAME_AND_TYPE, 4, 5);
        tagged(out, METHOD, 12, 13);
        tagged(out, STRING, 6);
        // The class and its parent, no interfaces, no fields, and one method with one attribute.
        shorts(out, Modifier.FINAL, 10, 11, 0, 0, 1, Modifier.STATIC, 7, 8, 1, 9);
        byte[] code = {LDC, 15, (byte) INVOKESTATIC, 0, 14, (byte) RETURN};
        out.writeInt(code.length + 12);
        shorts(out, 1, 0);
        out.writeInt(code.length);
        out.write(code);
        // No handlers, and no attributes of the code or the class.
        shorts(out, 0, 0, 0);
        return file.toByteArray();
    }

    private static void tagged(DataOutputStream out, int tag, int... references) throws IOException {
        out.writeByte(tag);
        shorts(out, references);
    }

    private static void shorts(DataOutputStream out, int... values) throws IOException {
        for (int value : values) {
            out.writeShort(value);
        }
    }
}
