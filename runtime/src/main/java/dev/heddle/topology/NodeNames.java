package dev.heddle.topology;

import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.TypeCheckContext;
import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.Plural;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import dev.heddle.value.Quantity;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Selection;
import dev.heddle.value.Value.Sequence;
import dev.heddle.value.Value.Term;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The names of a fabric's switches, or of its hosts, which are numbered from 0 in the order declared. */
public final class NodeNames {
    /** Any number of nodes, each by name, selection or number, in nested lists. Resolve it with {@link #select}. */
    public static final ValueType<Value> NODES =
            ValueTypes.of("nodes such as `node[0..7]`, `core` or `0..7`", NodeNames::conform, value -> value);

    public static final int MAX_DIMENSIONS = 4;

    private static final Pattern NAME = Pattern.compile("(\\w+)((?:\\[\\d{1,9}]){0," + MAX_DIMENSIONS + "})");

    private final String kind;
    private final Map<String, Group> byName = new LinkedHashMap<>();
    private final NavigableMap<Integer, Group> byFirst = new TreeMap<>();
    private int count;

    /** A single node has no dimensions. In an array, the last index runs fastest. */
    private record Group(String name, int first, List<Integer> shape) {
        /** The nodes that share their indices before a dimension. */
        int span(int dimension) {
            int span = 1;
            for (int size : shape.subList(dimension, shape.size())) {
                span *= size;
            }
            return span;
        }
    }

    public NodeNames(String kind) {
        this.kind = kind;
    }

    static NodeNames numbered(String kind, int count) {
        NodeNames names = new NodeNames(kind);
        names.declare(kind, List.of(count));
        return names;
    }

    /** Adds an array with a size for each dimension, or without any a single node. */
    public void declare(String name, List<Integer> shape) {
        Group group = new Group(name, count, shape);
        byName.put(name, group);
        byFirst.put(count, group);
        count += group.span(0);
    }

    public int count() {
        return count;
    }

    Set<String> declared() {
        return byName.keySet();
    }

    /** Whether the first name in a selection is one of these nodes. */
    public boolean declares(Value nodes) {
        if (nodes instanceof Sequence list) {
            return !list.elements().isEmpty() && declares(list.elements().get(0));
        }
        return byName.containsKey(nodes instanceof Selection selection ? selection.name() : nodes.toString());
    }

    String declaredName(int node) {
        return byFirst.floorEntry(node).getValue().name();
    }

    /** A node's place in its array, with an index for each dimension. */
    List<Integer> indices(int node) {
        Group group = byFirst.floorEntry(node).getValue();
        return IntStream.range(0, group.shape().size())
                .mapToObj(d -> (node - group.first())
                        / group.span(d + 1)
                        % group.shape().get(d))
                .toList();
    }

    public String name(int node) {
        return declaredName(node) + brackets(indices(node));
    }

    private static String brackets(List<Integer> indices) {
        return indices.stream().map(index -> "[" + index + "]").collect(Collectors.joining());
    }

    /** The numbers of the selected nodes, in the order written; at least one, and none twice. */
    public int[] select(Value nodes, ProblemSite site) {
        Set<Integer> selected = new LinkedHashSet<>();
        collect(nodes, site, node -> {
            if (!selected.add(node)) {
                throw site.reject(Rule.DUPLICATE_NAME, name(node) + " is selected twice", "");
            }
        });
        if (selected.isEmpty()) {
            throw site.reject(Rule.EMPTY_SELECTION, "this selects no " + kind, "");
        }
        return selected.stream().mapToInt(Integer::intValue).toArray();
    }

    /** The node that a file names, as {@code 3}, {@code node[3]} or {@code core}; or {@link Network#NONE}. */
    public int find(String text) {
        if (text.matches("\\d{1,9}")) {
            return Integer.parseInt(text) < count ? Integer.parseInt(text) : Network.NONE;
        }
        Matcher name = NAME.matcher(text);
        Group group = name.matches() ? byName.get(name.group(1)) : null;
        if (group == null) {
            return Network.NONE;
        }
        int[] indices = Stream.of(name.group(2).split("\\D+"))
                .filter(digits -> !digits.isEmpty())
                .mapToInt(Integer::parseInt)
                .toArray();
        if (indices.length != group.shape().size()
                || IntStream.range(0, indices.length)
                        .anyMatch(d -> indices[d] >= group.shape().get(d))) {
            return Network.NONE;
        }
        return group.first()
                + IntStream.range(0, indices.length)
                        .map(d -> indices[d] * group.span(d + 1))
                        .sum();
    }

    private void collect(Value nodes, ProblemSite site, IntConsumer sink) {
        if (nodes instanceof Sequence list) {
            list.elements().forEach(element -> collect(element, site, sink));
        } else if (nodes instanceof Quantity number) {
            int node = number.base().intValueExact();
            if (node >= count) {
                throw site.reject(
                        Rule.OUT_OF_RANGE,
                        "there is no %s %d".formatted(kind, node),
                        "they are numbered from 0 to " + (count - 1));
            }
            sink.accept(node);
        } else if (nodes instanceof Selection selection) {
            Group group = group(selection.name(), site);
            checkIndices(group, selection, site);
            members(group, selection.dimensions(), 0, group.first(), sink);
        } else {
            Group group = group(((Term) nodes).name(), site);
            members(group, List.of(), 0, group.first(), sink);
        }
    }

    /** A dimension for which no indices are given is taken whole. */
    private static void members(Group group, List<List<Integer>> indices, int dimension, int first, IntConsumer sink) {
        if (dimension == indices.size()) {
            IntStream.range(first, first + group.span(dimension)).forEach(sink);
            return;
        }
        for (int index : indices.get(dimension)) {
            members(group, indices, dimension + 1, first + index * group.span(dimension + 1), sink);
        }
    }

    private Group group(String name, ProblemSite site) {
        Group group = byName.get(name);
        if (group == null) {
            throw site.reject(
                    Rule.UNKNOWN_NAME, "there is no %s `%s`".formatted(kind, name), Spelling.hint(name, declared()));
        }
        return group;
    }

    private void checkIndices(Group group, Selection selection, ProblemSite site) {
        List<List<Integer>> dimensions = selection.dimensions();
        if (group.shape().isEmpty()) {
            throw site.reject(
                    Rule.WRONG_TYPE,
                    "`%s` is a single %s, not an array".formatted(group.name(), kind),
                    "write `" + group.name() + "`");
        }
        if (dimensions.size() > group.shape().size()) {
            throw site.reject(
                    Rule.WRONG_TYPE,
                    "`%s` has %s, but is given %d indices"
                            .formatted(group.name(), Plural.of(group.shape().size(), "dimension"), dimensions.size()),
                    "it is declared as `" + group.name() + brackets(group.shape()) + "`");
        }
        for (int d = 0; d < dimensions.size(); d++) {
            int size = group.shape().get(d);
            for (int index : dimensions.get(d)) {
                if (index < 0 || index >= size) {
                    List<Integer> outer = dimensions.subList(0, d).stream()
                            .flatMap(indices -> indices.stream().limit(1))
                            .toList();
                    throw site.reject(
                            Rule.OUT_OF_RANGE,
                            "there is no %s%s[%d]".formatted(group.name(), brackets(outer), index),
                            (group.shape().size() == 1 ? "its indices run" : "index " + (d + 1) + " runs")
                                    + " from 0 to " + (size - 1));
                }
            }
        }
    }

    private static Value conform(Value value, TypeCheckContext reading) {
        if (value instanceof Sequence list) {
            return new Sequence(ProblemSite.attemptAll(
                    list.elements().size(),
                    i -> reading.at(i).conform(NODES, list.elements().get(i))));
        }
        if (value instanceof Quantity) {
            return reading.conform(QuantityTypes.count(0, Network.MAX_NODES), value);
        }
        if (value instanceof Selection || (value instanceof Term term && term.isBare())) {
            return value;
        }
        throw reading.mismatch(Rule.WRONG_TYPE, NODES.describe(), value, "");
    }
}
