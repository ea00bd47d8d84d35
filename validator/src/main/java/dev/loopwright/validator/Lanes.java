package dev.loopwright.validator;

import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/**
 * One group of iterations of a vector loop. They first run one after the other, which gives carried scalars their
 * meaning. Their accesses are then undone and replayed in lock-step: each statement for all lanes before the next.
 * If every load sees the same again, the lanes compute the same, and memory is left as they leave it.
 */
final class Lanes {
    /** @param time the positions in bodies and the iterations of inner loops that lead to the access */
    @SuppressWarnings("ArrayRecordComponent") // Only sorted, never compared or shared.
    private record Event(long[] time, Node.Memory node, long address, Term value) {}

    private final Memory memory;
    private final Input input;
    private final List<Event> events = new ArrayList<>();
    private final Deque<Runnable> undo = new ArrayDeque<>();

    Lanes(Memory memory, Input input) {
        this.memory = memory;
        this.input = input;
    }

    /** Call this before a store takes effect. */
    void record(long[] time, Node.Memory node, long address, Term value) {
        events.add(new Event(time, node, address, value));
        if (node instanceof Node.Store) {
            undo.push(memory.restorer(address, node.access().size()));
        }
    }

    void replay() {
        if (undo.isEmpty()) {
            return;
        }
        undo.forEach(Runnable::run);
        // The sort is stable, so the lanes of one statement keep their order, as those of a scatter do.
        events.sort(Comparator.comparing(Event::time, Arrays::compare));
        events.forEach(this::replay);
    }

    private void replay(Event event) {
        Access access = event.node.access();
        if (event.node instanceof Node.Store) {
            memory.store(event.address, event.value, access.size());
            return;
        }
        Term seen = memory.load(event.address, access.type(), access.size());
        if (!event.value.allows(seen)) {
            throw Stop.fault("in lanes, the load of " + input.cell(event.address, access.size()) + " at "
                    + event.node.location() + " should read " + event.value + " but reads " + seen);
        }
    }
}
