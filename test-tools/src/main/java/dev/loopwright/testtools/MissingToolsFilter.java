package dev.loopwright.testtools;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;

/**
 * Leaves out, by name, the tests that need a missing program. With {@code -Dloopwright.requireTools} it fails instead.
 * JUnit finds it as a service, and applies it to every engine.
 */
public final class MissingToolsFilter implements PostDiscoveryFilter {
    private final List<String> missing;
    private final boolean required;
    private final Consumer<String> log;
    // Surefire discovers each class more than once.
    private final Set<String> announced = ConcurrentHashMap.newKeySet();

    public MissingToolsFilter() {
        this(Tools.missing(), Boolean.getBoolean("loopwright.requireTools"), System.out::println);
    }

    MissingToolsFilter(List<String> missing, boolean required, Consumer<String> log) {
        this.missing = missing;
        this.required = required;
        this.log = log;
    }

    @Override
    public FilterResult apply(TestDescriptor test) {
        if (missing.isEmpty()
                || !test.getTags().contains(TestTag.create(NeedsLlvm.TAG))
                || !(test.getSource().orElse(null) instanceof MethodSource method)) {
            return FilterResult.included(null);
        }
        String cause = method.getJavaClass().getSimpleName() + "." + method.getMethodName() + " needs "
                + String.join(", ", missing);
        if (required) {
            throw new IllegalStateException(cause);
        }
        if (announced.add(cause)) {
            log.accept("[WARNING] Left out: " + cause);
        }
        return FilterResult.excluded(cause);
    }
}
