package dev.loopwright.ir;

import org.jspecify.annotations.Nullable;

/** An argument, or the result of an instruction. The name is a hint: the printer makes names unique. */
public final class Local implements Value {
    private final long serial = Serial.next();
    private final String name;
    private Type type;
    private Label label;
    private @Nullable Instruction definition;

    public Local(String name, Type type) {
        this.name = name;
        this.type = type;
        this.label = name.isEmpty() ? Label.NONE : Label.own(name);
    }

    /** Another value of the same name and type. */
    public Local twin() {
        Local twin = new Local(name, type);
        twin.label = label;
        return twin;
    }

    public Label label() {
        return label;
    }

    public void setLabel(Label label) {
        this.label = label;
    }

    public String name() {
        return name;
    }

    public long serial() {
        return serial;
    }

    @Override
    public Type type() {
        return type;
    }

    /** For the reader, which may meet a value before it learns its type. */
    public void setType(Type type) {
        this.type = type;
    }

    /** Null for an argument. */
    public @Nullable Instruction definition() {
        return definition;
    }

    void setDefinition(Instruction definition) {
        this.definition = definition;
    }

    @Override
    public String toString() {
        return "%" + name;
    }
}
