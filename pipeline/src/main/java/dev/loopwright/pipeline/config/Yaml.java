package dev.loopwright.pipeline.config;

import dev.loopwright.engine.InvalidSettingException;
import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.InputFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** A YAML node that is asked for the shape it should have, and answers a wrong shape with a located error. */
final class Yaml {
    static final int MAX_DEPTH = 32;
    static final int MAX_ALIASES = 200;

    private static final LoadSettings SETTINGS = LoadSettings.builder()
            .setSchema(new CoreSchema())
            .setMaxAliasesForCollections(MAX_ALIASES)
            .build();

    record Entry(Yaml key, Yaml value) {}

    private final String file;
    private final Node node;

    private Yaml(String file, Node node) {
        this.file = file;
        this.node = node;
    }

    /** Empty if the file holds no document. */
    static Optional<Yaml> parse(InputFile input) {
        String file = input.name();
        String text = decode(input.bytes());
        try {
            checkLimits(file, text);
            return new Compose(SETTINGS).composeString(text).map(root -> new Yaml(file, root));
        } catch (MarkedYamlEngineException e) {
            String context = e.getContext() == null || e.getContext().isEmpty() ? "" : " (" + e.getContext() + ")";
            throw InputException.in(place(file, e.getProblemMark()), "invalid YAML: " + e.getProblem() + context);
        } catch (ReaderException e) {
            String before = text.substring(0, Math.max(0, text.indexOf(e.getCodePoint())));
            throw InputException.at(
                    file,
                    (int) before.chars().filter(c -> c == '\n').count() + 1,
                    before.length() - before.lastIndexOf('\n'),
                    String.format("invalid YAML: the character U+%04X is not allowed", e.getCodePoint()));
        } catch (YamlEngineException | IllegalArgumentException e) {
            throw InputException.at(file, 1, 1, "invalid YAML: " + e.getMessage());
        }
    }

    /** In the encoding that the byte order mark names. A stray byte in a comment is no reason to fail. */
    private static String decode(byte[] bytes) {
        try (YamlUnicodeReader reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes))) {
            reader.read(new char[0], 0, 0);
            return new String(bytes, reader.getEncoding()).replaceFirst("^\uFEFF", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The parser needs no stack, but the composer recurses. */
    private static void checkLimits(String file, String text) {
        int depth = 0;
        int aliases = 0;
        for (Event event : new Parse(SETTINGS).parseString(text)) {
            depth += event instanceof CollectionStartEvent ? 1 : event instanceof CollectionEndEvent ? -1 : 0;
            aliases += event instanceof AliasEvent ? 1 : 0;
            if (depth > MAX_DEPTH || aliases > MAX_ALIASES) {
                String limit = depth > MAX_DEPTH ? MAX_DEPTH + " levels of nesting" : MAX_ALIASES + " aliases";
                throw InputException.in(place(file, event.getStartMark()), "the file is past the limit of " + limit);
            }
        }
    }

    private static String place(String file, Optional<Mark> mark) {
        return file
                + mark.map(at -> ":" + (at.getLine() + 1) + ":" + (at.getColumn() + 1))
                        .orElse(":1:1");
    }

    String place() {
        return place(file, node.getStartMark());
    }

    InputException error(String cause) {
        return InputException.in(place(), cause);
    }

    /** Blames this node for a setting that the step rejects. */
    <T> T blame(Supplier<T> step) {
        try {
            return step.get();
        } catch (InvalidSettingException e) {
            throw error(String.valueOf(e.getMessage()));
        }
    }

    boolean isNothing() {
        return node instanceof ScalarNode && node.getTag().equals(Tag.NULL);
    }

    boolean isMapping() {
        return node instanceof MappingNode;
    }

    String text(String expected) {
        if (node instanceof ScalarNode scalar && !isNothing()) {
            return scalar.getValue();
        }
        throw mismatch(expected);
    }

    List<Yaml> items(String expected) {
        if (node instanceof SequenceNode sequence) {
            return sequence.getValue().stream()
                    .map(item -> new Yaml(file, item))
                    .toList();
        }
        throw mismatch(expected);
    }

    /** By key, in the file's order. A key with nothing after it stands for a mapping whose lines are commented out. */
    Map<String, Entry> entries(String expected) {
        Map<String, Entry> entries = new LinkedHashMap<>();
        if (node instanceof MappingNode mapping) {
            for (NodeTuple tuple : mapping.getValue()) {
                Yaml key = new Yaml(file, tuple.getKeyNode());
                String name = key.text("a name");
                Entry first = entries.put(name, new Entry(key, new Yaml(file, tuple.getValueNode())));
                if (first != null) {
                    throw key.error("'" + name + "' is given twice; first at "
                            + first.key().place());
                }
            }
        } else if (!isNothing()) {
            throw mismatch(expected);
        }
        return entries;
    }

    /** The values of a mapping that may have only the given keys. */
    Map<String, Yaml> fields(List<String> keys) {
        Map<String, Yaml> fields = new HashMap<>();
        entries("a mapping with the keys " + String.join(", ", keys)).forEach((name, entry) -> {
            if (!keys.contains(name)) {
                throw entry.key()
                        .error(String.valueOf(InvalidSettingException.unknown("key", name, keys)
                                .getMessage()));
            }
            fields.put(name, entry.value());
        });
        return fields;
    }

    InputException mismatch(String expected) {
        String found;
        if (node instanceof ScalarNode scalar) {
            found = isNothing()
                    ? "nothing"
                    : "'" + scalar.getValue().lines().findFirst().orElse("") + "'";
        } else {
            found = isMapping() ? "a mapping" : "a list";
        }
        return error("expected " + expected + ", but found " + found);
    }
}
