package dev.loopwright.ir;

import java.util.List;
import java.util.Optional;

/** The metadata of a module. A node is written as in IR, such as {@code !12}. */
public interface Metadata {
    /** The operands of a tuple; none for any other node. */
    List<String> operands(String node);

    /** The place that a {@code DILocation} names, unless its line is unknown. */
    Optional<SourceLocation> location(String node);

    String tuple(List<String> operands);

    String distinct(List<String> operands);

    /** A distinct tuple whose first operand is itself, as loop ids and alias scopes are. */
    String selfReferring(List<String> operands);

    DebugInfo debugInfo();
}
