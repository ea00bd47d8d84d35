package dev.loopwright.pass.vplan.plan;

import dev.loopwright.ir.symbolic.Operand;

/** An action that may leave some lanes of an iteration, and all later ones, to scalar code. */
public interface Gate extends Action {
    /** How many of the first lanes may go on, as an i32. */
    Operand passing(Recipe recipe, Emitter emitter);

    /** For fixed vectors: whether all of them may. */
    Operand passesAll(Recipe recipe, Emitter emitter);

    @Override
    default Role role() {
        return Role.EFFECT;
    }

    @Override
    default boolean needsLiveLanes() {
        return true;
    }

    /** Only under an explicit length; {@link Stretch} branches around what follows a fixed vector's gate. */
    @Override
    default void emit(Recipe recipe, Emitter emitter) {
        emitter.shorten(passing(recipe, emitter));
    }
}
