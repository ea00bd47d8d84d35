package dev.loopwright.loader;

import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Picks one of a library's builds. */
final class Choice {
    static final String PROPERTY = "loopwright.native.target";

    private Choice() {}

    /** A forced choice asks the machine nothing, so it also works where asking fails. */
    static Build among(List<Build> builds, String name, Supplier<Machine> asked) {
        if (builds.isEmpty()) {
            throw new UnsatisfiedLinkError("there is no build of the library '" + name + "' under native/ among the"
                    + " resources; is that its <libraryName>, and has the goal link run?");
        }
        String forced = System.getProperty(PROPERTY + "." + name, System.getProperty(PROPERTY, ""));
        if (!forced.isEmpty()) {
            return builds.stream()
                    .filter(build -> build.target().equals(forced))
                    .findFirst()
                    .orElseThrow(() -> new UnsatisfiedLinkError(PROPERTY + " asks for '" + forced
                            + "', but the library '" + name + "' is built for "
                            + builds.stream().map(Build::target).collect(Collectors.joining(", "))));
        }
        Machine machine = asked.get();
        // Of builds whose needs cannot be checked, the most modest is the safest.
        Comparator<Build> worth = Comparator.<Build>comparingLong(
                        build -> build.features().stream().filter(machine::has).count())
                .thenComparing(build -> !build.fact("libc").isEmpty())
                .thenComparingInt(build -> -build.features().size());
        return builds.stream()
                .filter(build -> !build.misfit(machine).isPresent())
                .max(worth)
                .orElseThrow(() -> noneFits(builds, name, machine));
    }

    private static UnsatisfiedLinkError noneFits(List<Build> builds, String name, Machine machine) {
        StringBuilder text =
                new StringBuilder("no build of the library '" + name + "' fits this machine. The jar holds:");
        for (Build build : builds) {
            text.append(
                    "\n  " + build.target() + ", which " + build.misfit(machine).orElse("fits"));
        }
        return new UnsatisfiedLinkError(text + "\nThis machine is " + machine + ".\nAdd a <target> for it, or force a"
                + " build with -D" + PROPERTY + "=NAME.");
    }
}
