package dev.heddle.value;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** An evaluated expression or block. Its {@code toString} is the way a model would write it. */
public sealed interface Value
        permits Quantity,
                Value.Text,
                Value.Flag,
                Value.Term,
                Value.Sequence,
                Value.Pair,
                Value.Selection,
                Value.Block,
                Value.Attachment,
                Value.Invalid {

    /** The first field of that name, if this is a block that has one. */
    default Optional<Value> find(String key) {
        return Optional.empty();
    }

    /** A named value: a setting of a block, or an argument of a call. */
    record Field(String key, Value value) {
        @Override
        public String toString() {
            return key + " = " + value;
        }
    }

    record Text(String text) implements Value {
        @Override
        public String toString() {
            return '"'
                    + text.replace("\\", "\\\\")
                            .replace("\"", "\\\"")
                            .replace("\n", "\\n")
                            .replace("\r", "\\r")
                    + '"';
        }
    }

    record Flag(boolean set) implements Value {
        @Override
        public String toString() {
            return Boolean.toString(set);
        }
    }

    /** A name, or a call: the two are the same when there are no arguments. */
    record Term(String name, List<Value> positional, List<Field> named) implements Value {
        public static Term of(String name, Field... named) {
            return new Term(name, List.of(), List.of(named));
        }

        public boolean isBare() {
            return positional.isEmpty() && named.isEmpty();
        }

        @Override
        public String toString() {
            return isBare()
                    ? name
                    : Stream.concat(positional.stream(), named.stream())
                            .map(Object::toString)
                            .collect(joining(", ", name + "(", ")"));
        }
    }

    record Sequence(List<Value> elements) implements Value {
        public static Sequence of(Value... elements) {
            return new Sequence(List.of(elements));
        }

        @Override
        public String toString() {
            return elements.toString();
        }
    }

    record Pair(Value key, Value value) implements Value {
        @Override
        public String toString() {
            return key + ": " + value;
        }
    }

    /**
     * Members of an array of nodes, such as {@code node[8..15]} or {@code leaf[2][0..7]}.
     *
     * @param indices in the first dimension
     * @param inner in each further one
     */
    record Selection(String name, List<Integer> indices, List<List<Integer>> inner) implements Value {
        public Selection(String name, List<Integer> indices) {
            this(name, indices, List.of());
        }

        public List<List<Integer>> dimensions() {
            return Stream.concat(Stream.of(indices), inner.stream()).toList();
        }

        @Override
        public String toString() {
            return dimensions().stream().map(Selection::runs).collect(joining("", name, ""));
        }

        private static String runs(List<Integer> indices) {
            StringJoiner runs = new StringJoiner(", ", "[", "]");
            int first = 0;
            for (int last = 0; last < indices.size(); last++) {
                if (last + 1 == indices.size() || indices.get(last + 1) != indices.get(last) + 1) {
                    runs.add(indices.get(first) + (first == last ? "" : ".." + indices.get(last)));
                    first = last + 1;
                }
            }
            return runs.toString();
        }
    }

    /** Settings in the order written. A key may repeat until the catalog has checked the block. */
    record Block(List<Field> fields) implements Value {
        public static Block of(Field... fields) {
            return new Block(List.of(fields));
        }

        @Override
        public Optional<Value> find(String key) {
            for (Field field : fields) {
                if (field.key().equals(key)) {
                    return Optional.of(field.value());
                }
            }
            return Optional.empty();
        }

        /** A copy in which the field at the path of keys, which must exist, has another value. */
        public Block with(List<String> keys, Value value) {
            List<String> rest = keys.subList(1, keys.size());
            return new Block(fields.stream()
                    .map(field -> field.key().equals(keys.get(0))
                            ? new Field(field.key(), rest.isEmpty() ? value : ((Block) field.value()).with(rest, value))
                            : field)
                    .toList());
        }

        @Override
        public String toString() {
            return fields.stream().map(Field::toString).collect(joining(" ", "{ ", " }"));
        }
    }

    /** A file that a model names, with its contents, so that a configuration needs nothing beside it. */
    record Attachment(String name, String contents) implements Value {
        @Override
        public String toString() {
            return new Text(name).toString();
        }
    }

    /** Stands where an error has already been reported, and keeps follow-on errors quiet. */
    enum Invalid implements Value {
        INSTANCE
    }
}
