package example;

import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.pass.NestPass;
import dev.loopwright.pass.Option;
import dev.loopwright.pass.Options;
import dev.loopwright.pass.PassApi;
import dev.loopwright.pass.PassContext;
import dev.loopwright.pass.PassProvider;
import java.util.List;

/** A pass from outside Loopwright. It gives the first iterations of each innermost loop a loop of their own. */
public final class PeelProvider implements PassProvider {
    private static final Option<Integer> COUNT = Option.integer("count", 1, 1, 64, "The iterations to peel.");

    @Override
    public String name() {
        return "peel";
    }

    @Override
    public String version() {
        return "1.0";
    }

    @Override
    public String description() {
        return "Peels the first iterations off innermost loops.";
    }

    @Override
    public int apiVersion() {
        return PassApi.VERSION;
    }

    @Override
    public List<Option<?>> options() {
        return List.of(COUNT);
    }

    @Override
    public NestPass create(Options options) {
        return (nest, context) -> peel(nest, context, options.get(COUNT));
    }

    private static Nest peel(Nest nest, PassContext context, int count) {
        return nest.withBody(Trees.rewrite(nest.body(), node -> {
            if (!(node instanceof Node.Loop loop) || Trees.hasLoop(loop.body())) {
                return List.of(node);
            }
            context.applied(
                    loop.location(),
                    Message.named("Peeled").text("peeled {Count} iterations").with("Count", count));
            Polynomial cut = loop.lower().plus(count);
            return List.of(loop.withBounds(loop.lower(), cut.min(loop.upper())), loop.withBounds(cut, loop.upper()));
        }));
    }
}
