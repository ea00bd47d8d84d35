package dev.loopwright.engine;

/** A step of the optimizer threw, ran past its budget or made invalid IR. Only a strict run lets this escape. */
public final class OptimizerFault extends RuntimeException {
    public OptimizerFault(String function, String phase, Throwable cause) {
        super(phase + " failed on @" + function + ": " + cause, cause);
    }
}
