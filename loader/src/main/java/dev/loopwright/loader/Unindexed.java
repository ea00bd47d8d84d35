package dev.loopwright.loader;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipFile;

/**
 * Finds the builds in a jar without an index, as release 0.1.0 made them. Such a jar does not say which processor a
 * build needs, so that is taken from its folder's name, or else is the plugin's default.
 */
final class Unindexed {
    private static final List<String> USUAL_FOLDERS = Arrays.asList("x86_64", "amd64", "aarch64", "arm64", "riscv64");
    private static final List<String> SYSTEMS = Arrays.asList("linux", "windows", "macos");
    private static final List<String> X86_LEVELS = Arrays.asList(
            "sse2",
            "cx16,popcnt,sahf,sse3,sse4.1,sse4.2,ssse3",
            "avx,avx2,bmi,bmi2,f16c,fma,lzcnt,movbe",
            "avx512bw,avx512cd,avx512dq,avx512f,avx512vl");
    private static final int DEFAULT_X86_LEVEL = 3;
    private static final int ELF_MACHINE_AT = 18;

    private Unindexed() {}

    static List<Build> buildsOf(Class<?> owner, ClassLoader loader, String name) throws IOException {
        List<Build> builds = new ArrayList<>();
        for (String target : folders(owner)) {
            for (String system : SYSTEMS) {
                String file = Catalog.fileName(name, system);
                URL location = loader.getResource("native/" + target + "/" + file);
                if (location != null) {
                    String arch = system.equals("linux") ? archOfElf(location) : archInName(target);
                    builds.add(new Build(target, file, location, guesses(target, system, arch)));
                }
            }
        }
        return builds;
    }

    /** A class loader cannot list a folder, but the owner's own jar or folder can be read. */
    private static Set<String> folders(Class<?> owner) throws IOException {
        Set<String> folders = new TreeSet<>(USUAL_FOLDERS);
        CodeSource source = owner.getProtectionDomain().getCodeSource();
        if (source == null
                || source.getLocation() == null
                || !source.getLocation().getProtocol().equals("file")) {
            return folders;
        }
        File place;
        try {
            place = new File(source.getLocation().toURI());
        } catch (URISyntaxException e) {
            return folders;
        }
        String[] unpacked = new File(place, "native").list();
        if (unpacked != null) {
            folders.addAll(Arrays.asList(unpacked));
        } else if (place.isFile()) {
            try (ZipFile jar = new ZipFile(place)) {
                jar.stream()
                        .map(entry -> entry.getName().split("/", -1))
                        .filter(parts -> parts.length == 3 && parts[0].equals("native"))
                        .forEach(parts -> folders.add(parts[1]));
            }
        }
        return folders;
    }

    private static String archInName(String target) {
        return USUAL_FOLDERS.stream()
                .filter(target::contains)
                .map(Machine::archNamed)
                .findFirst()
                .orElse("");
    }

    private static String archOfElf(URL library) throws IOException {
        byte[] header = new byte[ELF_MACHINE_AT + 1];
        try (DataInputStream bytes = new DataInputStream(Unpacker.open(library))) {
            bytes.readFully(header);
        }
        switch (header[ELF_MACHINE_AT] & 0xff) {
            case 3:
                return "x86";
            case 40:
                return "arm";
            case 62:
                return "x86_64";
            case 183:
                return "aarch64";
            case 243:
                return "riscv64";
            default:
                return "";
        }
    }

    private static Map<String, String> guesses(String target, String system, String arch) {
        Map<String, String> facts = new HashMap<>();
        facts.put("system", system);
        facts.put("arch", arch);
        facts.put("libc", target.contains("musl") ? "musl" : "");
        String assumed = " (assumed, since the jar has no index)";
        if (arch.equals("x86_64")) {
            int level = target.matches(".*v[1-4]")
                    ? target.charAt(target.length() - 1) - '0'
                    : target.contains("avx512") ? X86_LEVELS.size() : DEFAULT_X86_LEVEL;
            facts.put("cpu", "x86-64-v" + level + assumed);
            facts.put("features", String.join(",", X86_LEVELS.subList(0, level)));
        } else if (arch.equals("riscv64") && !target.endsWith("rv64gc")) {
            facts.put("cpu", "rv64gcv" + assumed);
            facts.put("features", "v");
        }
        return facts;
    }
}
