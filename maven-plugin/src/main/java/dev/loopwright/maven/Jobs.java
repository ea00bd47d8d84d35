package dev.loopwright.maven;

import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.report.PlainText;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.maven.plugin.logging.Log;

/** Runs a goal's jobs on all cores. */
final class Jobs {
    private static final long PROGRESS_SECONDS = 10;

    private Jobs() {}

    /**
     * The outcomes in the order of the items. All jobs run even if some fail, so that one build shows every error.
     *
     * @param done what the log says of a job that ran, such as "Compiled"
     */
    static <T> List<Ledger.Outcome> run(
            List<T> items, java.util.function.Function<T, Ledger.Outcome> job, String done, Log log) {
        ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        try {
            List<Future<Ledger.Outcome>> running = items.stream()
                    .map(item -> pool.submit(() -> job.apply(item)))
                    .toList();
            pool.shutdown();
            while (!pool.awaitTermination(PROGRESS_SECONDS, TimeUnit.SECONDS)) {
                log.info(done + " " + running.stream().filter(Future::isDone).count() + " of " + items.size()
                        + " files so far");
            }
            List<Ledger.Outcome> outcomes = collect(running);
            long skipped = outcomes.stream().filter(Ledger.Outcome::skipped).count();
            log.info(
                    skipped == items.size()
                            ? "Nothing to do: " + PlainText.count(skipped, "file") + " up to date"
                            : done + " " + PlainText.count(items.size() - skipped, "file")
                                    + (skipped == 0 ? "" : "; " + skipped + " up to date"));
            return outcomes;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted", e);
        } finally {
            pool.shutdownNow();
        }
    }

    private static List<Ledger.Outcome> collect(List<Future<Ledger.Outcome>> finished) throws InterruptedException {
        List<Ledger.Outcome> outcomes = new ArrayList<>();
        List<String> errors = new ArrayList<>();
        for (Future<Ledger.Outcome> job : finished) {
            try {
                outcomes.add(job.get());
            } catch (ExecutionException e) {
                if (!(e.getCause() instanceof InputException error)) {
                    throw e.getCause() instanceof RuntimeException fault ? fault : new IllegalStateException(e);
                }
                errors.add(String.valueOf(error.getMessage()));
            }
        }
        if (!errors.isEmpty()) {
            throw InputException.all(errors);
        }
        return outcomes;
    }
}
