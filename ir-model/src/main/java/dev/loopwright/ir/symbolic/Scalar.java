package dev.loopwright.ir.symbolic;

import dev.loopwright.ir.Label;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Serial;
import dev.loopwright.ir.Type;

/** A variable of the nest tree, which may be assigned many times. It has identity; its name is only a hint. */
public final class Scalar implements Operand {
    private final long serial = Serial.next();
    private final String name;
    private final Type type;
    private final Label label;

    public Scalar(String name, Type type) {
        this(name, type, Label.own(name));
    }

    private Scalar(String name, Type type, Label label) {
        this.name = name;
        this.type = type;
        this.label = label;
    }

    /** A new scalar that is called as the value is. */
    public static Scalar like(Local value) {
        return new Scalar(value.name(), value.type(), value.label());
    }

    /** Another scalar of the same name and type. */
    public Scalar twin() {
        return new Scalar(name, type, label);
    }

    public Label label() {
        return label;
    }

    public String name() {
        return name;
    }

    /** Orders scalars by age, the same way in every run. */
    public long serial() {
        return serial;
    }

    @Override
    public Type type() {
        return type;
    }

    @Override
    public String toString() {
        return name;
    }
}
