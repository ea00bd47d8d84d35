package dev.loopwright.testkit;

import java.util.List;
import java.util.function.Predicate;

/** Which arms of the run-time checks a program entered. Each size is run twice, once against each guard page. */
public record Execution(List<Entry> entries) {
    static final Execution NOTHING = new Execution(List.of());

    /** How often one block was entered at one size; never zero. */
    public record Entry(String function, Arm arm, int size, long count) {}

    public Execution in(String function) {
        return where(entry -> entry.function().equals(function));
    }

    public Execution at(int size) {
        return where(entry -> entry.size() == size);
    }

    public long count(Arm arm) {
        return entries.stream()
                .filter(entry -> entry.arm() == arm)
                .mapToLong(Entry::count)
                .sum();
    }

    public boolean ran(Arm arm) {
        return count(arm) > 0;
    }

    private Execution where(Predicate<Entry> condition) {
        return new Execution(entries.stream().filter(condition).toList());
    }
}
