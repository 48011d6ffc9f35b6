package dev.heddle.interop.graph;

import dev.heddle.dsl.UsageException;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.syntax.ModelLoader;
import dev.heddle.interop.common.ImportResult;
import dev.heddle.interop.common.LineErrors;
import dev.heddle.rule.NameList;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Turns a graph in Graph Golf's or the DIMACS format into a wired fabric. Its switches count from 0 in either case. */
public final class GraphImport {
    /** The model of so many still fits a model file. */
    private static final int MAX_LINKS = 400_000;

    private final Format format;
    private final Diagnostics diagnostics = new Diagnostics();
    private final LineErrors errors = new LineErrors(diagnostics);
    private final List<int[]> links = new ArrayList<>();
    private final Set<List<Integer>> seen = new HashSet<>();
    private final List<SourceLocation> repeats = new ArrayList<>();
    private final SortedMap<Integer, Integer> switchOfEndpoint = new TreeMap<>();

    public enum Format {
        EDGES(0, "a line is two switches' numbers, as in `0 12`, without a weight"),
        DIMACS(1, "a line is `c COMMENT`, `p edge VERTICES EDGES` or `e 1 12`");

        private final int first;
        private final String hint;

        Format(int first, String hint) {
            this.first = first;
            this.hint = hint;
        }

        String hint() {
            return hint;
        }
    }

    private GraphImport(Format format) {
        this.format = format;
    }

    /** Each switch gets so many hosts, or one, unless the graph has hosts of its own. */
    public static ImportResult of(Format format, Path file, Optional<Integer> hosts) throws IOException {
        SourceText source = new SourceText(file.toString(), TextFiles.read(file, ModelLoader.MAX_BYTES));
        GraphImport graph = new GraphImport(format);
        Optional<String> model = ProblemSite.attempt(() -> graph.model(source, file, hosts));
        return new ImportResult(model, graph.diagnostics.sorted());
    }

    private String model(SourceText source, Path file, Optional<Integer> hostsPerSwitch) {
        GraphReader.Listing listing = new GraphReader(format, diagnostics, errors).read(source);
        Optional<GraphReader.Header> hostSwitch = listing.header().filter(any -> format == Format.EDGES);
        if (hostSwitch.isPresent() && hostsPerSwitch.isPresent()) {
            throw new UsageException(
                    file + " is a host-switch graph, which places its hosts itself", "leave out hosts=N");
        }
        int hosts = hostSwitch.map(header -> header.counts().get(0)).orElse(0);
        Optional<Integer> stated =
                listing.header().map(header -> header.counts().get(hostSwitch.isPresent() ? 1 : 0));
        long vertices = stated.map(switches -> (long) switches + hosts).orElse((long) Network.MAX_NODES);
        (listing.isGrid() ? renumbered(listing.edges()) : listing.edges()).forEach(edge -> add(edge, hosts, vertices));
        errors.rejectIfAny();
        int switches = stated.orElseGet(
                () -> links.stream().mapToInt(link -> link[1]).max().orElseThrow() + 1);
        int added = hostSwitch.isPresent() ? 0 : hostsPerSwitch.orElse(1);
        SourceLocation start = source.place(0, 0);
        if (Math.max(hosts, (long) switches * Math.max(1, added)) > Network.MAX_NODES / 2) {
            throw diagnostics.reject(
                    Rule.LIMIT_EXCEEDED,
                    start,
                    String.format(
                            Locale.ROOT,
                            "an imported graph may have %,d switches, and as many hosts",
                            Network.MAX_NODES / 2),
                    "");
        }
        int[] degrees = degrees(hosts, switches);
        hostSwitch.ifPresentOrElse(
                header -> checkRadix(header, degrees),
                () -> listing.header()
                        .ifPresent(header -> checkCount(header, listing.edges().size())));
        warn(degrees, start);
        return GraphTemplates.model(file, switches, added, hosts, switchOfEndpoint, links);
    }

    /** A grid's points become 0, 1, 2 and so on, in their order. */
    private static List<GraphReader.Edge> renumbered(List<GraphReader.Edge> edges) {
        long[] points = edges.stream()
                .flatMapToLong(edge -> LongStream.of(edge.one(), edge.other()))
                .sorted()
                .distinct()
                .toArray();
        return edges.stream()
                .map(edge -> new GraphReader.Edge(
                        Arrays.binarySearch(points, edge.one()),
                        Arrays.binarySearch(points, edge.other()),
                        edge.place()))
                .toList();
    }

    /** The first vertices are the hosts. */
    private void add(GraphReader.Edge edge, int hosts, long vertices) {
        long lower = Math.min(edge.one(), edge.other()) - format.first;
        long higher = Math.max(edge.one(), edge.other()) - format.first;
        SourceLocation place = edge.place();
        if (links.size() + switchOfEndpoint.size() == MAX_LINKS) {
            throw diagnostics.reject(
                    Rule.LIMIT_EXCEEDED,
                    place,
                    String.format(Locale.ROOT, "an imported graph may have %,d edges", MAX_LINKS),
                    "");
        }
        if (lower < 0 || higher >= vertices) {
            errors.add(
                    Rule.BAD_GRAPH,
                    place,
                    "vertices are numbered from %d to %d".formatted(format.first, vertices - 1 + format.first),
                    "");
        } else if (lower == higher) {
            errors.add(Rule.BAD_GRAPH, place, "this edge joins a vertex to itself", "remove it");
        } else if (higher < hosts) {
            errors.add(
                    Rule.BAD_GRAPH,
                    place,
                    "this edge joins two hosts",
                    "by the first line, the vertices below " + hosts + " are hosts");
        } else if (lower < hosts) {
            if (switchOfEndpoint.putIfAbsent((int) lower, (int) higher - hosts) != null) {
                errors.add(
                        Rule.BAD_GRAPH, place, "host " + lower + " has an edge already", "a host hangs on one switch");
            }
        } else {
            link((int) lower - hosts, (int) higher - hosts, place);
        }
    }

    private void link(int lower, int higher, SourceLocation place) {
        boolean isNew = seen.add(List.of(lower, higher));
        if (!isNew) {
            repeats.add(place);
        }
        if (isNew || format == Format.EDGES) {
            links.add(new int[] {lower, higher});
        }
    }

    /** Of the hosts, and then of the switches. */
    private int[] degrees(int hosts, int switches) {
        int[] degrees = new int[hosts + switches];
        links.forEach(link -> IntStream.of(link).forEach(s -> degrees[hosts + s]++));
        switchOfEndpoint.forEach((host, s) -> IntStream.of(host, hosts + s).forEach(vertex -> degrees[vertex]++));
        return degrees;
    }

    private void checkRadix(GraphReader.Header header, int[] degrees) {
        int radix = header.counts().get(2);
        List<Integer> over = IntStream.range(0, degrees.length)
                .filter(vertex -> degrees[vertex] > radix)
                .boxed()
                .toList();
        if (!over.isEmpty()) {
            throw diagnostics.reject(
                    Rule.BAD_GRAPH,
                    header.place(),
                    "this announces the radix %d, but more edges meet at %s".formatted(radix, NameList.of(over)),
                    "the first line of a host-switch graph is `HOSTS SWITCHES RADIX`");
        }
    }

    /** Some files list each edge both ways, and count it once. */
    private void checkCount(GraphReader.Header header, int lines) {
        int stated = header.counts().get(1);
        if (stated != lines && stated != links.size()) {
            throw diagnostics.reject(
                    Rule.BAD_GRAPH,
                    header.place(),
                    "this announces %d edges, but the file has %d".formatted(stated, lines),
                    "it may have been cut short");
        }
    }

    private void warn(int[] degrees, SourceLocation start) {
        if (!repeats.isEmpty()) {
            diagnostics.report(
                    Rule.IMPORT_CAVEAT,
                    repeats.get(0),
                    repeats.size() == 1
                            ? "this edge is listed again"
                            : "%d edges are listed again, on %s"
                                    .formatted(
                                            repeats.size(),
                                            NameList.lines(repeats.stream()
                                                    .map(SourceLocation::line)
                                                    .toList())),
                    format == Format.DIMACS ? "each makes one link" : "each listing makes a link of its own");
        }
        List<Integer> alone = IntStream.range(0, degrees.length)
                .filter(vertex -> degrees[vertex] == 0)
                .mapToObj(vertex -> vertex + format.first)
                .toList();
        if (!alone.isEmpty()) {
            diagnostics.report(
                    Rule.IMPORT_CAVEAT,
                    start,
                    (alone.size() == 1 ? "vertex %s has no edge" : "the vertices %s have no edge")
                            .formatted(NameList.of(alone)),
                    "vertices are numbered from " + format.first);
        }
    }
}
