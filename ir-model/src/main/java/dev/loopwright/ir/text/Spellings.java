package dev.loopwright.ir.text;

import dev.loopwright.ir.Label;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names and strings as IR writes them. The text holds one byte in each character. */
public final class Spellings {
    private static final Pattern ESCAPE = Pattern.compile("\\\\(\\\\|\\p{XDigit}{2})");

    private Spellings() {}

    /** What a name or string says: without quotes and escapes, its bytes read as UTF-8. */
    public static String readable(String spelling) {
        boolean quoted = spelling.length() > 1 && spelling.startsWith("\"") && spelling.endsWith("\"");
        String bytes = ESCAPE.matcher(quoted ? spelling.substring(1, spelling.length() - 1) : spelling)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1).length() == 1
                                ? "\\"
                                : Character.toString(Integer.parseInt(escape.group(1), 16))));
        return new String(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
    }

    static boolean isNumber(String name) {
        int digits = 0;
        while (digits < name.length() && name.charAt(digits) >= '0' && name.charAt(digits) <= '9') {
            digits++;
        }
        return digits == name.length() && digits > 0 && digits < 10;
    }

    /** What the symbol of a variable tells of its name. A static local stands behind that of its function. */
    public static Label labelOfGlobal(String name) {
        String plain = Demangler.of(readable(name)).name().replaceFirst("^\\w+\\.(?=[a-zA-Z_]\\w*$)|.*::", "");
        return plain.matches("(?!_[A-Z_])[a-zA-Z_]\\w*") && !name.startsWith("switch.")
                ? Label.ofObject(plain, Optional.empty())
                : Label.NONE;
    }
}
