package dev.loopwright.maven;

import dev.loopwright.engine.OptimizerFault;
import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.Json;
import dev.loopwright.pipeline.io.Outputs;
import dev.loopwright.pipeline.io.Processes;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Does jobs ahead of the goal, in a JVM of its own. In Maven's, the optimizing JIT compiler would take as much CPU time
 * again as the work. The results reach the goal through the {@link Ledger}; a job that fails here is left for it to report.
 */
public final class Worker {

    record Order(Optimization.Settings settings, List<Optimization.Job> jobs) {}

    private Worker() {}

    static Processes.Result run(Order order, List<String> classPath) {
        Path file = order.settings.work().toPath().resolve("order.json");
        try {
            Outputs.write(file, Json.bytesOf(order));
            return new Processes(order.settings.base().toPath())
                    .run(List.of(
                            Path.of(System.getProperty("java.home", ""), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-XX:+UseSerialGC",
                            "-Xms128m",
                            "-cp",
                            String.join(File.pathSeparator, classPath),
                            Worker.class.getName(),
                            file.toString()));
        } finally {
            Outputs.delete(file);
        }
    }

    public static void main(String[] arguments) throws IOException {
        ProcessHandle.current().parent().ifPresent(maven -> {
            CompletableFuture<Void> unused =
                    maven.onExit().thenRun(() -> Runtime.getRuntime().halt(1));
        });
        Order order = Json.MAPPER.readValue(new File(arguments[0]), Order.class);
        Optimization optimization = new Optimization(order.settings, Optimizer.load(Worker.class.getClassLoader()));
        order.jobs.parallelStream().forEach(job -> {
            try {
                optimization.run(job);
            } catch (InputException | OptimizerFault failure) {
                System.err.println(failure.getMessage());
            }
        });
    }
}
