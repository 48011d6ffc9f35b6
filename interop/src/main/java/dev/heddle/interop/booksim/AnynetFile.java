package dev.heddle.interop.booksim;

import static java.util.Objects.requireNonNull;

import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceMap;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.syntax.ModelLoader;
import dev.heddle.rule.NameList;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.LinkLatency;
import dev.heddle.topology.Network;
import dev.heddle.topology.WiredTopology;
import dev.heddle.value.Quantity;
import dev.heddle.value.TextFiles;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Block;
import dev.heddle.value.Value.Field;
import dev.heddle.value.Value.Term;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads BookSim's anynet listing: each line a router or node and then its neighbours. A latency holds one way only. */
final class AnynetFile {
    private static final Pattern WORD = Pattern.compile("(#|//)[^\\r\\n]*+|[^\\s\\u00A0#]+");
    private static final String ROUTER = "router";
    private static final String NODE = "node";

    private final Diagnostics diagnostics;
    private final SourceMap<SourceLocation> sources;
    private final NavigableMap<Integer, Element> routers = new TreeMap<>();
    private final NavigableMap<Integer, Element> nodes = new TreeMap<>();
    private final NavigableMap<Integer, Integer> routerOfNode = new TreeMap<>();
    private final NavigableMap<Integer, NavigableMap<Integer, Integer>> latencies = new TreeMap<>();

    private final Map<Integer, Integer> latencyOfNode = new HashMap<>();
    private final List<SourceLocation> nodeLatencies = new ArrayList<>();

    private record Element(boolean isRouter, int id, SourceLocation place) {}

    private AnynetFile(BookSimSettings settings) {
        diagnostics = settings.diagnostics;
        sources = settings.sources;
    }

    /** The file is looked for beside the configuration, and then in the working folder, where BookSim looks. */
    static TopologyImport read(BookSimSettings settings, Path folder) {
        BookSimAssignment name = settings.get("network_file");
        if (!settings.isGiven(name.key())) {
            throw settings.diagnostics.reject(
                    Rule.MISSING_PROPERTY, settings.get("topology").place(), "an anynet needs `network_file`", "");
        }
        try {
            Path beside = folder.resolve(name.value());
            Path file = Files.exists(beside) || !Files.exists(Path.of(name.value())) ? beside : Path.of(name.value());
            return new AnynetFile(settings)
                    .parse(new SourceText(file.toString(), TextFiles.read(file, ModelLoader.MAX_BYTES)));
        } catch (IOException | InvalidPathException e) {
            throw settings.diagnostics.reject(Rule.UNREADABLE_FILE, name.place(), String.valueOf(e.getMessage()), "");
        }
    }

    private TopologyImport parse(SourceText source) {
        List<ArrayDeque<SourceLocation>> lines = List.copyOf(WORD.matcher(source.text())
                .results()
                .filter(word -> word.group(1) == null)
                .map(word -> source.place(word.start(), word.end() - word.start()))
                .collect(Collectors.groupingBy(
                        SourceLocation::line, TreeMap::new, Collectors.toCollection(ArrayDeque::new)))
                .values());
        ProblemSite.attemptAll(lines.size(), line -> {
            parseLine(lines.get(line));
            return line;
        });
        if (!nodeLatencies.isEmpty()) {
            diagnostics.report(
                    Rule.IMPORT_CAVEAT,
                    nodeLatencies.get(0),
                    "BookSim misreads the latency of a node's link, which is given on "
                            + NameList.lines(nodeLatencies.stream()
                                    .map(SourceLocation::line)
                                    .toList()),
                    "Heddle gives the link that latency both ways, so the results may differ");
        }
        requireNumbering(routers, ROUTER, source);
        requireNumbering(nodes, NODE, source);
        List<Element> loose = nodes.values().stream()
                .filter(node -> !routerOfNode.containsKey(node.id()))
                .toList();
        if (!loose.isEmpty()) {
            throw diagnostics.reject(
                    Rule.BAD_LINK,
                    loose.get(0).place(),
                    "no router has node "
                            + NameList.of(loose.stream().map(Element::id).toList()),
                    "");
        }
        Value declared = Value.Sequence.of(array("switch", ROUTER, routers.size()), array("host", NODE, nodes.size()));
        return new TopologyImport(
                List.of(),
                List.of(WiredTopology.NODES.is(declared), WiredTopology.CABLES.is(new Value.Sequence(cables()))),
                nodes.size());
    }

    private void parseLine(Deque<SourceLocation> words) {
        Element head = element(words);
        while (!words.isEmpty()) {
            Element neighbour = element(words);
            Optional<SourceLocation> latency =
                    !words.isEmpty() && words.element().text().matches("[-+.\\d].*")
                            ? Optional.of(words.remove())
                            : Optional.empty();
            int cycles =
                    latency.map(word -> number(word, 1, LinkLatency.MAX_CYCLES)).orElse(1);
            if (head.isRouter() && neighbour.isRouter()) {
                link(head, neighbour, cycles);
            } else {
                Element node = head.isRouter() ? neighbour : head;
                attach(node, head.isRouter() ? head : neighbour, neighbour.place());
                latency.ifPresent(word -> {
                    nodeLatencies.add(word);
                    latencyOfNode.put(node.id(), cycles);
                });
            }
        }
    }

    private Element element(Deque<SourceLocation> words) {
        SourceLocation kind = words.remove();
        boolean isRouter = kind.text().equalsIgnoreCase(ROUTER);
        if (!isRouter && !kind.text().equalsIgnoreCase(NODE)) {
            throw diagnostics.reject(
                    Rule.SYNTAX,
                    kind,
                    "expected `router` or `node` here",
                    "a line is as in `router 0 node 0 router 1`");
        }
        if (words.isEmpty()) {
            throw diagnostics.reject(Rule.SYNTAX, kind, "a number must follow `" + kind.text() + "`", "");
        }
        SourceLocation id = words.remove();
        Element element = new Element(isRouter, number(id, 0, Network.MAX_NODES - 1), id);
        (isRouter ? routers : nodes).putIfAbsent(element.id(), element);
        return element;
    }

    private int number(SourceLocation word, int least, int most) {
        if (!word.text().matches("\\d{1,9}")
                || Integer.parseInt(word.text()) < least
                || Integer.parseInt(word.text()) > most) {
            throw diagnostics.reject(
                    Rule.OUT_OF_RANGE, word, "expected a whole number from %d to %d here".formatted(least, most), "");
        }
        return Integer.parseInt(word.text());
    }

    private void link(Element from, Element to, int latency) {
        if (from.id() == to.id()) {
            throw diagnostics.reject(Rule.BAD_LINK, to.place(), "router " + to.id() + " is linked to itself", "");
        }
        from(from.id()).put(to.id(), latency);
        from(to.id()).putIfAbsent(from.id(), 1);
    }

    private NavigableMap<Integer, Integer> from(int router) {
        return latencies.computeIfAbsent(router, id -> new TreeMap<>());
    }

    private void attach(Element node, Element router, SourceLocation place) {
        if (!router.isRouter()) {
            throw diagnostics.reject(Rule.BAD_LINK, place, "this links two nodes", "put a router between them");
        }
        Integer earlier = routerOfNode.putIfAbsent(node.id(), router.id());
        if (earlier != null && earlier != router.id()) {
            throw diagnostics.reject(
                    Rule.BAD_LINK,
                    place,
                    "node %d is on router %d already".formatted(node.id(), earlier),
                    "a node attaches to exactly one router");
        }
    }

    private void requireNumbering(NavigableMap<Integer, Element> elements, String kind, SourceText source) {
        if (elements.isEmpty()) {
            throw diagnostics.reject(Rule.MISSING_PROPERTY, source.place(0, 0), "this file lists no " + kind, "");
        }
        List<Integer> gaps = IntStream.range(0, elements.lastKey())
                .filter(id -> !elements.containsKey(id))
                .boxed()
                .toList();
        if (!gaps.isEmpty()) {
            throw diagnostics.reject(
                    Rule.OUT_OF_RANGE,
                    elements.higherEntry(gaps.get(0)).getValue().place(),
                    "there is no %s %s".formatted(kind, NameList.of(gaps)),
                    "number them from 0 without gaps");
        }
    }

    private static Value array(String kind, String name, int size) {
        return Block.of(
                WiredTopology.KIND.is(Term.of(kind)),
                WiredTopology.NAME.is(Term.of(name)),
                WiredTopology.SIZE.is(Quantity.of(size)));
    }

    /** Nodes first and then routers by number, which gives each router BookSim's order of ports. */
    private List<Value> cables() {
        List<Value> cables = new ArrayList<>();
        routerOfNode.forEach((node, router) -> {
            int latency = latencyOfNode.getOrDefault(node, 1);
            cables.add(cable(
                    NODE,
                    node,
                    router,
                    latency == 1 ? List.of() : List.of(WiredTopology.LATENCY.is(Quantity.of(latency, Unit.CYCLES)))));
        });
        latencies.forEach((router, out) -> out.tailMap(router).forEach((other, there) -> {
            int back = requireNonNull(from(other).get(router));
            List<Field> settings = new ArrayList<>();
            if (there != 1) {
                settings.add(WiredTopology.LATENCY.is(Quantity.of(there, Unit.CYCLES)));
            }
            if (back != there) {
                settings.add(WiredTopology.RETURN_LATENCY.is(Quantity.of(back, Unit.CYCLES)));
            }
            cables.add(cable(ROUTER, router, other, settings));
        }));
        return cables;
    }

    private Value cable(String kind, int id, int router, List<Field> settings) {
        Block cable = Block.of(
                WiredTopology.LEFT.is(new Value.Selection(kind, List.of(id))),
                WiredTopology.RIGHT.is(new Value.Selection(ROUTER, List.of(router))),
                WiredTopology.OF_CABLE.is(new Block(settings)));
        return sources.mark(cable, requireNonNull(routers.get(router)).place());
    }
}
