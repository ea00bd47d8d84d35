package dev.loopwright.ir.symbolic;

import dev.loopwright.ir.Serial;
import dev.loopwright.ir.Type;

/** A variable of the nest tree, which may be assigned many times. It has identity; its name is only a hint. */
public final class Scalar implements Operand {
    private final long serial = Serial.next();
    private final String name;
    private final Type type;

    public Scalar(String name, Type type) {
        this.name = name;
        this.type = type;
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
