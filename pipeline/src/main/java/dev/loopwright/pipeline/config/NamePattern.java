package dev.loopwright.pipeline.config;

/** A function's name in the IR, in which {@code *} stands for any text. A leading {@code @} is allowed. */
public record NamePattern(String text) {
    public boolean matches(String name) {
        String[] pieces = (text.startsWith("@") ? text.substring(1) : text).split("\\*", -1);
        if (pieces.length == 1) {
            return name.equals(pieces[0]);
        }
        if (!name.startsWith(pieces[0])) {
            return false;
        }
        // Taking each piece as early as it occurs is enough, and cannot backtrack as a regular expression would.
        int position = pieces[0].length();
        for (int i = 1; i < pieces.length - 1; i++) {
            int found = name.indexOf(pieces[i], position);
            if (found < 0) {
                return false;
            }
            position = found + pieces[i].length();
        }
        return name.substring(position).endsWith(pieces[pieces.length - 1]);
    }
}
