package dev.loopwright.engine.profile;

import dev.loopwright.ir.SourceLocation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The measurements of all runs, joined for each nest. */
public record Profile(Map<Key, Measurement> nests) {
    /** @param file without its folders, which differ from one checkout to the next */
    public record Key(String file, String function, String nest) {
        public static Key of(SourceLocation place, String function, String nest) {
            return new Key(place.file().replaceFirst("(?s).*[/\\\\]", ""), function, nest);
        }
    }

    /** The time of older code says nothing of the newer, so the last form of each nest counts. */
    public static Profile of(List<Measurement> lines) {
        Map<Key, Measurement> nests = new LinkedHashMap<>();
        lines.forEach(line -> nests.merge(
                new Key(line.file(), line.function(), line.nest()),
                line,
                (old, later) -> old.code().equals(later.code()) ? old.plus(later) : later));
        return new Profile(nests);
    }

    public Optional<Measurement> of(Key key) {
        return Optional.ofNullable(nests.get(key));
    }
}
