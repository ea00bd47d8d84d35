package dev.loopwright.ir.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the symbols of the Itanium C++ ABI, and Rust's that look like them. Expressions in types are not read. */
public final class Demangler {
    /** @param parameters with their brackets; empty if the symbol has none, or they cannot be read */
    public record Demangled(String name, String parameters) {}

    private static final int LONGEST = 4000;
    private static final Map<String, String> BUILT_IN =
            table("v=void;w=wchar_t;b=bool;c=char;a=signed char;h=unsigned char;s=short;"
                    + "t=unsigned short;i=int;j=unsigned int;l=long;m=unsigned long;x=long long;y=unsigned long long;n=__int128;"
                    + "o=unsigned __int128;f=float;d=double;e=long double;g=__float128;z=...;Dh=half;Di=char32_t;Ds=char16_t;Du=char8_t;"
                    + "Dn=std::nullptr_t;Da=auto;DF16_=_Float16;DF16b=std::bfloat16_t");
    private static final Map<String, String> STANDARD = table(
            "Sa=std::allocator;Sb=std::basic_string;Ss=std::string;Si=std::istream;So=std::ostream;Sd=std::iostream");
    private static final Map<String, String> OPERATORS =
            table("nw= new;na= new[];dl= delete;da= delete[];ps=+;ng=-;ad=&;de=*;co=~;pl=+;mi=-;"
                    + "ml=*;dv=/;rm=%;an=&;or=|;eo=^;aS==;pL=+=;mI=-=;mL=*=;dV=/=;rM=%=;aN=&=;oR=|=;eO=^=;ls=<<;rs=>>;lS=<<=;rS=>>=;eq===;"
                    + "ne=!=;lt=<;gt=>;le=<=;ge=>=;ss=<=>;nt=!;aa=&&;oo=||;pp=++;mm=--;cm=,;pt=->;cl=();ix=[]");
    private static final Map<String, String> SUFFIXES =
            table("P=*;R=&;O=&&;K= const;V= volatile;r= restrict;C= complex");
    private static final Map<String, String> LITERALS =
            table("int=;unsigned int=u;long=l;unsigned long=ul;long long=ll;unsigned long long=ull");

    private final String symbol;
    private final List<String> seen = new ArrayList<>();
    private List<String> templateArguments = List.of();
    private boolean hasResult;
    private int at = 2;

    private static final class Unreadable extends RuntimeException {
        Unreadable() {
            super(null, null, false, false);
        }
    }

    private Demangler(String symbol) {
        this.symbol = symbol;
    }

    /** Any other symbol is its own name. */
    public static Demangled of(String symbol) {
        String name = symbol;
        if (symbol.startsWith("_Z") && symbol.length() <= LONGEST) {
            try {
                Demangler reader = new Demangler(symbol.replaceFirst("\\.[\\w.]*$", ""));
                name = reader.name(false).replaceFirst("::h\\p{XDigit}{16}$", "");
                return new Demangled(name, reader.signature());
            } catch (Unreadable e) {
                return new Demangled(name, "");
            }
        }
        return new Demangled(name, "");
    }

    private static Map<String, String> table(String entries) {
        return Stream.of(entries.split(";", -1))
                .map(entry -> entry.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }

    private String signature() {
        if (at == symbol.length() || next("E")) {
            return "";
        }
        if (hasResult) {
            type();
        }
        return parameters();
    }

    private String parameters() {
        StringJoiner types = new StringJoiner(", ", "(", ")");
        while (at < symbol.length() && !next("E")) {
            types.add(type());
        }
        return types.toString().replace("(void)", "()");
    }

    /** The whole name of a function is no candidate for a substitution, but that of a type is. */
    private String name(boolean ofType) {
        if (accept("Z")) {
            return local(ofType);
        }
        boolean nested = accept("N");
        if (nested) {
            skip("[rVK]*[RO]?");
        }
        String name = accept("St") ? "std" : "";
        String last = "";
        boolean structor = false;
        boolean more = true;
        while (more) {
            boolean known = next("S");
            hasResult = false;
            if (next("I")) {
                List<String> arguments = arguments();
                templateArguments = ofType ? templateArguments : arguments;
                name += "<" + String.join(", ", arguments) + ">";
                hasResult = !structor;
            } else if (known || next("T")) {
                name = known ? substitution() : templateParameter();
                last = name.replaceFirst("<.*", "").replaceFirst(".*::", "");
            } else {
                structor = !skip("C[1-5]|D[0-5]").isEmpty();
                require(!structor || !last.isEmpty());
                last = structor ? (symbol.charAt(at - 2) == 'D' ? "~" : "") + last : unqualified();
                skipTags();
                name = name.isEmpty() ? last : name + "::" + last;
            }
            more = nested ? !accept("E") : next("I");
            if (!known && (more || ofType)) {
                remember(name);
            }
        }
        return name;
    }

    private String local(boolean ofType) {
        String function = name(false);
        signature();
        require(accept("E"));
        String name = function + "::" + name(ofType);
        skip("_\\d|__\\d+_");
        return name;
    }

    private String unqualified() {
        skip("L|M");
        if (accept("Ul")) {
            parameters();
            require(!skip("E\\d*_").isEmpty());
            return "lambda";
        }
        return lookUp(OPERATORS).map(operator -> "operator" + operator).orElseGet(this::identifier);
    }

    private void skipTags() {
        while (accept("B")) {
            identifier();
        }
    }

    private String identifier() {
        String digits = skip("\\d{1,4}");
        require(!digits.isEmpty() && !digits.startsWith("0") && at + Integer.parseInt(digits) <= symbol.length());
        String name = symbol.substring(at, at + Integer.parseInt(digits));
        at += name.length();
        return name.startsWith("_GLOBAL__N") ? "(anonymous namespace)" : name;
    }

    private List<String> arguments() {
        at++;
        List<String> arguments = new ArrayList<>();
        while (!accept("E")) {
            arguments.add(next("J") ? String.join(", ", arguments()) : accept("L") ? literal() : type());
        }
        return arguments;
    }

    private String literal() {
        String type = type();
        String value = skip("n?\\d+").replace('n', '-');
        require(accept("E"));
        if (type.equals("bool")) {
            return String.valueOf(value.equals("1"));
        }
        return LITERALS.containsKey(type) ? value + LITERALS.get(type) : "(" + type + ")" + value;
    }

    private String type() {
        return lookUp(BUILT_IN)
                .or(() -> lookUp(SUFFIXES).map(suffix -> remember(type() + suffix)))
                .orElseGet(() -> {
                    if (accept("A")) {
                        String length = skip("\\d*_").replace("_", "");
                        return remember(type() + "[" + length + "]");
                    } else if (accept("F")) {
                        String function = type() + parameters();
                        require(accept("E"));
                        return remember(function);
                    }
                    return accept("Dp") ? remember(type()) : name(true);
                });
    }

    private String substitution() {
        return lookUp(STANDARD).orElseGet(() -> numbered(seen, "S[0-9A-Z]{0,4}_", Character.MAX_RADIX));
    }

    private String templateParameter() {
        return numbered(templateArguments, "T\\d{0,4}_", 10);
    }

    private String numbered(List<String> choices, String pattern, int radix) {
        String reference = skip(pattern);
        require(!reference.isEmpty());
        int index = reference.length() == 2
                ? 0
                : 1 + Integer.parseInt(reference.substring(1, reference.length() - 1), radix);
        require(index < choices.size());
        return choices.get(index);
    }

    /** Substitutions can double the text at each step. */
    private String remember(String text) {
        require(text.length() <= LONGEST);
        seen.add(text);
        return text;
    }

    private Optional<String> lookUp(Map<String, String> codes) {
        return codes.keySet().stream()
                .filter(this::next)
                .findAny()
                .filter(this::accept)
                .map(codes::get);
    }

    private String skip(String pattern) {
        Matcher match = Pattern.compile(pattern).matcher(symbol).region(at, symbol.length());
        String text = match.lookingAt() ? match.group() : "";
        at += text.length();
        return text;
    }

    private boolean next(String code) {
        return symbol.startsWith(code, at);
    }

    private boolean accept(String code) {
        boolean found = next(code);
        at += found ? code.length() : 0;
        return found;
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new Unreadable();
        }
    }
}
