package dev.loopwright.analysis.verdict;

/** Why something was or was not done. A reason is data; every output format is drawn from its message. */
public interface Reason {
    Message message();
}
