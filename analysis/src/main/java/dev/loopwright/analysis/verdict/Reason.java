package dev.loopwright.analysis.verdict;

import dev.loopwright.ir.PublicApi;

/** Why something was or was not done. A reason is data; every output format is drawn from its message. */
@PublicApi
public interface Reason {
    Message message();
}
