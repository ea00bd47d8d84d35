package dev.loopwright.engine;

import dev.loopwright.analysis.dependence.Aliasing;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.validator.TreeVerifier;
import dev.loopwright.validator.Validation;
import dev.loopwright.validator.Validator;
import java.util.Optional;

/** What {@code --verify-each} does after a pass has changed a nest. */
final class TreeChecks {
    private final Aliasing aliasing;

    TreeChecks(Aliasing aliasing) {
        this.aliasing = aliasing;
    }

    /**
     * Compares with the nest as it was lifted, and not as the pass got it: only that one still has all the user's
     * promises, on which an earlier pass may have built.
     *
     * @return a note, if the validator could not decide
     * @throws RuntimeException if the tree is invalid, or computes something else
     */
    Optional<Reason> check(Nest lifted, Nest changed) {
        TreeVerifier.verify(changed);
        Validation validation = Validator.compare(lifted, changed, aliasing::mayOverlap);
        if (validation instanceof Validation.Different) {
            throw new IllegalStateException("the validator found a difference " + validation);
        }
        return validation instanceof Validation.Undecided undecided
                ? Optional.of(Message.named("NotValidated")
                        .text("the validator could not tell whether the nest still computes the same: {Why}")
                        .with("Why", undecided.why()))
                : Optional.empty();
    }
}
