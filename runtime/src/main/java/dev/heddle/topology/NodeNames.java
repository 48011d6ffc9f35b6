package dev.heddle.topology;

import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.TypeCheckContext;
import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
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
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** The names of a fabric's switches, or of its hosts, which are numbered from 0 in the order declared. */
public final class NodeNames {
    /** Any number of nodes, each by name, selection or number, in nested lists. Resolve it with {@link #select}. */
    public static final ValueType<Value> NODES =
            ValueTypes.of("nodes such as `node[0..7]`, `core` or `0..7`", NodeNames::conform, value -> value);

    private final String kind;
    private final Map<String, Group> byName = new LinkedHashMap<>();
    private final NavigableMap<Integer, Group> byFirst = new TreeMap<>();
    private int count;

    private record Group(String name, int first, int size, boolean array) {}

    NodeNames(String kind) {
        this.kind = kind;
    }

    static NodeNames numbered(String kind, int count) {
        NodeNames names = new NodeNames(kind);
        names.declare(kind, Optional.of(count));
        return names;
    }

    /** Adds an array of the given size, or else a single node. */
    void declare(String name, Optional<Integer> size) {
        Group group = new Group(name, count, size.orElse(1), size.isPresent());
        byName.put(name, group);
        byFirst.put(count, group);
        count += group.size();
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

    public String name(int node) {
        Group group = byFirst.floorEntry(node).getValue();
        return group.array() ? group.name() + "[" + (node - group.first()) + "]" : group.name();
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
        int bracket = text.indexOf('[');
        Group group = byName.get(bracket < 0 ? text : text.substring(0, bracket));
        if (group == null || group.array() != text.matches("\\w+\\[\\d{1,9}]") || (!group.array() && bracket >= 0)) {
            return Network.NONE;
        }
        int index = group.array() ? Integer.parseInt(text, bracket + 1, text.length() - 1, 10) : 0;
        return index < group.size() ? group.first() + index : Network.NONE;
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
            selection.indices().forEach(index -> sink.accept(member(group, index, site)));
        } else {
            Group group = group(((Term) nodes).name(), site);
            IntStream.range(group.first(), group.first() + group.size()).forEach(sink);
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

    private int member(Group group, int index, ProblemSite site) {
        if (!group.array()) {
            throw site.reject(
                    Rule.WRONG_TYPE,
                    "`%s` is a single %s, not an array".formatted(group.name(), kind),
                    "write `" + group.name() + "`");
        }
        if (index < 0 || index >= group.size()) {
            throw site.reject(
                    Rule.OUT_OF_RANGE,
                    "there is no %s[%d]".formatted(group.name(), index),
                    "its indices run from 0 to " + (group.size() - 1));
        }
        return group.first() + index;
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
