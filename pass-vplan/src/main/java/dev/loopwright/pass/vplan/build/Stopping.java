package dev.loopwright.pass.vplan.build;

import dev.loopwright.ir.symbolic.Scalar;
import java.util.Map;

/**
 * What the builder must know of a loop whose lanes end at the first event.
 *
 * @param event assigned once, outside of any branch; what follows runs only in the lanes before the first that sets it
 * @param probes by their targets, the loads before that which may reach past what the original reads
 */
public record Stopping(Scalar event, Map<Scalar, Probe> probes) {
    /** How such a load is kept from faulting. */
    public enum Probe {
        UNTIL_FAULT,
        /** It stays in the page of its first lane, which the original reads. */
        IN_PAGE,
        /** It stays in the page that the iteration before has read. */
        IN_LAST_PAGE
    }
}
