package dev.loopwright.engine;

import dev.loopwright.ir.text.IrException;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Runs the steps of one file, each against the clock, on a thread that can be left behind if a step hangs. */
final class Steps implements AutoCloseable {
    private static final long STACK_BYTES = 64L << 20;

    private final Controls controls;
    private ExecutorService worker = newWorker();

    Steps(Controls controls) {
        this.controls = controls;
    }

    private static ExecutorService newWorker() {
        return Executors.newSingleThreadExecutor(work -> {
            Thread thread = new Thread(null, work, "loopwright-step", STACK_BYTES);
            thread.setDaemon(true);
            return thread;
        });
    }

    <T> T timed(String phase, Supplier<T> step) {
        long start = System.nanoTime();
        try {
            return step.get();
        } finally {
            controls.observer().spent(phase, System.nanoTime() - start);
        }
    }

    /** @throws OptimizerFault if the step throws or runs past its budget */
    <T> T contained(String function, String phase, Supplier<T> step) {
        return timed(phase, () -> {
            try {
                return worker.submit(step::get).get(controls.budget().toMillis(), TimeUnit.MILLISECONDS);
            } catch (ExecutionException e) {
                // Metadata is read only when a step needs it, so malformed input can surface here.
                if (e.getCause() instanceof IrException malformed) {
                    throw malformed;
                }
                throw new OptimizerFault(function, phase, Objects.requireNonNullElse(e.getCause(), e));
            } catch (TimeoutException e) {
                worker.shutdownNow();
                worker = newWorker();
                throw new OptimizerFault(
                        function,
                        phase,
                        new TimeoutException(
                                "it ran past its budget of " + controls.budget().toMillis() + " ms"));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException("interrupted while optimizing @" + function, e);
            }
        });
    }

    @Override
    public void close() {
        worker.shutdownNow();
    }
}
