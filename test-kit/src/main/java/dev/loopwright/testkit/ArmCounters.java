package dev.loopwright.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes each arm of a run-time check tell the driver when it is entered. */
final class ArmCounters {
    private static final Pattern LABEL = Pattern.compile("lw\\.(fast|fallback|then|else)[\\w.]*:.*");
    private static final Pattern PHI = Pattern.compile("\\s*(%\\S+ = phi |#dbg_).*");

    private record Site(String function, Arm arm) {}

    private final List<Site> sites = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();

    ArmCounters(String ir) {
        String function = "";
        boolean pending = false;
        for (String line : ir.lines().toList()) {
            if (pending && !PHI.matcher(line).matches()) {
                text.append("  call void @loopwright_arm(i32 ")
                        .append(sites.size() - 1)
                        .append(")\n");
                pending = false;
            }
            text.append(line).append('\n');
            function = IrText.definedBy(line).orElse(function);
            Matcher label = LABEL.matcher(line);
            if (label.matches()) {
                sites.add(new Site(function, Arm.valueOf(label.group(1).toUpperCase(Locale.ROOT))));
                pending = true;
            }
        }
        text.append("declare void @loopwright_arm(i32)\n");
    }

    String instrumented() {
        return text.toString();
    }

    /** Reads the driver's lines {@code arm SIZE ID COUNT}. */
    Execution read(String output) {
        return new Execution(output.lines()
                .filter(line -> line.startsWith("arm "))
                .map(line -> {
                    String[] words = line.split(" ", -1);
                    Site site = sites.get(Integer.parseInt(words[2]));
                    return new Execution.Entry(
                            site.function(), site.arm(), Integer.parseInt(words[1]), Long.parseLong(words[3]));
                })
                .toList());
    }
}
