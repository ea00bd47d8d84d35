package dev.loopwright.loader;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The C library of a Linux process. */
final class CLibrary {
    static final CLibrary UNKNOWN = new CLibrary("", "");

    private static final Pattern GLIBC_FILE = Pattern.compile("(?m)/.*/libc(\\.so\\.6|-2\\.\\d+\\.so)$");
    private static final Pattern SYMBOL_VERSION = Pattern.compile("\0GLIBC_(2\\.\\d{1,3})(?=[\0.])");

    private final String name;
    private final String version;

    /** @param version the newest symbol version that glibc defines; empty if that is not known */
    CLibrary(String name, String version) {
        this.name = name;
        this.version = version;
    }

    /** What is mapped counts, since a machine may have several installed. */
    static CLibrary ofThisProcess() {
        String maps = textOf("/proc/self/maps");
        if (maps.contains("/ld-musl-")) {
            return new CLibrary("musl", "");
        }
        Matcher glibc = GLIBC_FILE.matcher(maps);
        if (!glibc.find()) {
            return UNKNOWN;
        }
        String newest = "";
        for (Matcher each = SYMBOL_VERSION.matcher(textOf(glibc.group())); each.find(); ) {
            newest = newest.isEmpty() || minor(each.group(1)) > minor(newest) ? each.group(1) : newest;
        }
        return new CLibrary("glibc", newest);
    }

    /** Empty if it is not known. */
    String name() {
        return name;
    }

    boolean offers(String glibc) {
        return version.isEmpty() || minor(version) >= minor(glibc);
    }

    private static int minor(String version) {
        return Integer.parseInt(version.split("\\.", -1)[1]);
    }

    private static String textOf(String file) {
        try {
            return new String(Files.readAllBytes(Paths.get(file)), ISO_8859_1);
        } catch (IOException e) {
            // The system's own loader then has the last word.
            return "";
        }
    }

    @Override
    public String toString() {
        return (name + " " + version).trim();
    }
}
