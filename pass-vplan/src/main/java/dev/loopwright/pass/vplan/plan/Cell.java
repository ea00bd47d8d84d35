package dev.loopwright.pass.vplan.plan;

import dev.loopwright.ir.Type;

/** A vector variable: it holds a scalar's lanes where control flow meets, or from one vector iteration to the next. */
public final class Cell {
    private final String name;
    private final Type element;

    public Cell(String name, Type element) {
        this.name = name;
        this.element = element;
    }

    public String name() {
        return name;
    }

    public Type element() {
        return element;
    }
}
