/** Loads the native libraries that Loopwright builds. Only {@link dev.loopwright.loader.NativeLibrary} is public. */
package dev.loopwright.loader;
