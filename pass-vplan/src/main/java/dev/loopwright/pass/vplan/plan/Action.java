package dev.loopwright.pass.vplan.plan;

import dev.loopwright.ir.symbolic.Notation;

/** What a recipe does. */
public interface Action {
    /** What the steps that rewrite a plan may do with a recipe. */
    enum Role {
        /** Made from nothing, in any frame. */
        SOURCE,
        /** Works on each lane alone, so in any frame that its operands share. */
        LANEWISE,
        /** Has no effect, but is bound to its frame. */
        VALUE,
        /** Has an effect. */
        EFFECT
    }

    Role role();

    /** Whether it must keep its place among all others of which this is true. */
    default boolean isOrdered() {
        return role() == Role.EFFECT;
    }

    /** Whether it needs to know which lanes are live. */
    default boolean needsLiveLanes() {
        return false;
    }

    String describe(Notation notation);

    double cycles(Recipe recipe, Prices prices);

    /** Writes the code, and defines the recipe's value if it has one. */
    void emit(Recipe recipe, Emitter emitter);

    /** Whether it can be written at the factor at all. */
    default boolean suits(Prices prices) {
        return true;
    }
}
