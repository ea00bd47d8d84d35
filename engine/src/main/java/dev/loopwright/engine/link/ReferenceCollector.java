package dev.loopwright.engine.link;

import dev.loopwright.engine.link.MemberReference.Kind;
import java.nio.ByteBuffer;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Walks a class file and notes each type and member that the JVM would have to find. */
final class ReferenceCollector extends ClassVisitor {
    private static final int MAJOR_VERSION_OFFSET = 6;

    private final Set<String> types = new LinkedHashSet<>();
    private final Set<String> implemented = new LinkedHashSet<>();
    private final Set<MemberReference> members = new LinkedHashSet<>();

    private ReferenceCollector() {
        super(Opcodes.ASM9);
    }

    static ClassReferences collect(String name, byte[] file) {
        // ASM refuses the class files of any Java newer than itself, though what is read here is the same in all.
        ByteBuffer.wrap(file).putShort(MAJOR_VERSION_OFFSET, (short) Opcodes.V17);
        ReferenceCollector collector = new ReferenceCollector();
        new ClassReader(file).accept(collector, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        return new ClassReferences(name, collector.types, collector.implemented, collector.members);
    }

    @Override
    public void visit(int version, int access, String name, String signature, String parent, String[] interfaces) {
        Stream.concat(Stream.of(parent), Stream.of(interfaces))
                .map(Type::getObjectType)
                .forEach(this::addImplemented);
    }

    @Override
    public void visitNestMember(String nested) {
        addType(Type.getObjectType(nested));
    }

    @Override
    public @Nullable FieldVisitor visitField(int access, String name, String type, String signature, Object value) {
        addType(Type.getType(type));
        return null;
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        addType(Type.getType(descriptor));
        return new Instructions();
    }

    private void addImplemented(Type type) {
        addType(type);
        implemented.add(type.getClassName());
    }

    private void addType(Type type) {
        switch (type.getSort()) {
            case Type.OBJECT -> types.add(type.getClassName());
            case Type.ARRAY -> addType(type.getElementType());
            case Type.METHOD -> {
                Stream.of(type.getArgumentTypes()).forEach(this::addType);
                addType(type.getReturnType());
            }
            default -> {}
        }
    }

    private void addMember(String owner, String name, String descriptor, boolean isStatic, boolean ofInterface) {
        Type type = Type.getObjectType(owner);
        addType(type);
        addType(Type.getType(descriptor));
        if (type.getSort() == Type.OBJECT) {
            Kind method = ofInterface ? Kind.INTERFACE_METHOD : Kind.CLASS_METHOD;
            Kind kind = descriptor.startsWith("(") ? method : Kind.FIELD;
            members.add(new MemberReference(type.getClassName(), name, descriptor, isStatic, kind));
        }
    }

    private void addConstant(Object constant) {
        if (constant instanceof Type type) {
            addType(type);
        } else if (constant instanceof Handle handle) {
            int tag = handle.getTag();
            boolean isStatic =
                    tag == Opcodes.H_INVOKESTATIC || tag == Opcodes.H_GETSTATIC || tag == Opcodes.H_PUTSTATIC;
            addMember(handle.getOwner(), handle.getName(), handle.getDesc(), isStatic, handle.isInterface());
        }
    }

    private final class Instructions extends MethodVisitor {
        Instructions() {
            super(Opcodes.ASM9);
        }

        @Override
        public void visitTypeInsn(int opcode, String type) {
            addType(Type.getObjectType(type));
        }

        @Override
        public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
            addType(Type.getType(descriptor));
        }

        @Override
        public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String caught) {
            if (caught != null) {
                addType(Type.getObjectType(caught));
            }
        }

        @Override
        public void visitLdcInsn(Object constant) {
            addConstant(constant);
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            addMember(owner, name, descriptor, opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC, false);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean ofInterface) {
            addMember(owner, name, descriptor, opcode == Opcodes.INVOKESTATIC, ofInterface);
        }

        @Override
        public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
            addType(Type.getType(descriptor));
            Stream.of(arguments).forEach(ReferenceCollector.this::addConstant);
            if (bootstrap.getOwner().equals("java/lang/invoke/LambdaMetafactory")) {
                // A lambda implements the method of this name, whose descriptor is the first argument.
                Type functional = Type.getReturnType(descriptor);
                addImplemented(functional);
                addMember(functional.getInternalName(), name, ((Type) arguments[0]).getDescriptor(), false, true);
            }
        }
    }
}
