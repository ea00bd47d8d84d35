package dev.loopwright.loader;

import java.net.URL;

/** The native methods of {@code src/main/probe/probe.c}. Each exists only on its own architecture. */
final class Probe {
    private static boolean loaded;

    private Probe() {}

    static synchronized void load(String system, String arch) {
        if (loaded) {
            return;
        }
        String file = "probe-" + arch + (system.equals("windows") ? ".dll" : system.equals("macos") ? ".dylib" : ".so");
        URL location = Probe.class.getResource(file);
        if (location == null) {
            throw new UnsatisfiedLinkError("the loader's resource " + file + " is missing");
        }
        System.load(Unpacker.unpack(location, file).toString());
        loaded = true;
    }

    static native int cpuid(int leaf, int subleaf, int register);

    static native int savedRegisters();

    static native long extensions();

    /** Traps unless the system has vectors switched on. */
    static native int vectorBits();
}
