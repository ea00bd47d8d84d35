package dev.loopwright.engine;

/** Today's side of the internals that {@link CompatibilityTest} stubs, so that no change to real ones disturbs it. */
public final class SampleInternals {
    private SampleInternals() {}

    public static class Tool {
        public int count;

        public int size(int of) {
            return of;
        }

        protected void inherited() {}

        void hidden() {}
    }

    public interface Step {
        void take();
    }

    static final class Hidden {}
}
