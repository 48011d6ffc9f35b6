package dev.heddle.interop.graph;

import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.syntax.ModelLoader;
import dev.heddle.interop.common.ImportResult;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Turns a graph in Graph Golf's or the DIMACS format into a wired fabric. Its switches count from 0 in either case. */
public final class GraphImport {
    /** The model of so many still fits a model file. */
    private static final int MAX_LINKS = 400_000;

    private final Format format;
    private final Diagnostics diagnostics = new Diagnostics();
    private final List<Edge> edges = new ArrayList<>();
    private final Set<Edge> seen = new HashSet<>();
    private Optional<Header> header = Optional.empty();
    private int edgeLines;
    private int repeats;

    public enum Format {
        EDGES("#.*", "(\\d{1,9}) (\\d{1,9})(?: \\{})?(?: ?#.*)?", 0, "a line is two switches' numbers, as in `0 12`"),
        DIMACS("c(?: .*)?", "e (\\d{1,9}) (\\d{1,9})", 1, "a line is `c COMMENT`, `p edge VERTICES EDGES` or `e 1 12`");

        private final String comment;
        private final String edge;
        private final int first;
        private final String hint;

        Format(String comment, String edge, int first, String hint) {
            this.comment = comment;
            this.edge = edge;
            this.first = first;
            this.hint = hint;
        }
    }

    private record Edge(int lower, int higher) {}

    private record Header(int vertices, int edges, SourceLocation place) {}

    private GraphImport(Format format) {
        this.format = format;
    }

    /** Each switch gets so many hosts. */
    public static ImportResult of(Format format, Path file, int hosts) throws IOException {
        SourceText source = new SourceText(file.toString(), TextFiles.read(file, ModelLoader.MAX_BYTES));
        GraphImport reader = new GraphImport(format);
        Optional<String> model = ProblemSite.attempt(() -> reader.model(source, file, hosts));
        return new ImportResult(model, reader.diagnostics.sorted());
    }

    private String model(SourceText source, Path file, int hosts) {
        Pattern edge = Pattern.compile(format.edge, Pattern.DOTALL);
        Pattern comment = Pattern.compile("|" + format.comment, Pattern.DOTALL);
        for (SourceLocation place : source.lines().toList()) {
            String words = TextFiles.words(place.text());
            Matcher ends = edge.matcher(words);
            if (ends.matches()) {
                addEdge(Integer.parseInt(ends.group(1)), Integer.parseInt(ends.group(2)), place);
            } else if (!comment.matcher(words).matches()) {
                readHeader(words, place);
            }
        }
        if (edges.isEmpty()) {
            throw diagnostics.reject(Rule.BAD_GRAPH, source.place(0, 0), "this file holds no edge", format.hint);
        }
        header.filter(stated -> stated.edges() != edgeLines && stated.edges() != edges.size())
                .ifPresent(stated -> {
                    throw diagnostics.reject(
                            Rule.BAD_GRAPH,
                            stated.place(),
                            "this announces %d edges, but the file has %d".formatted(stated.edges(), edgeLines),
                            "it may have been cut short");
                });
        return print(file, hosts, source.place(0, 0));
    }

    private void readHeader(String words, SourceLocation place) {
        Matcher counts =
                Pattern.compile("p (?:edges?|col) (\\d{1,9}) (\\d{1,9})").matcher(words);
        if (format != Format.DIMACS || !counts.matches() || header.isPresent()) {
            throw diagnostics.reject(Rule.BAD_GRAPH, place, "this line is no edge", format.hint);
        }
        header = Optional.of(new Header(Integer.parseInt(counts.group(1)), Integer.parseInt(counts.group(2)), place));
    }

    private void addEdge(int one, int other, SourceLocation place) {
        if (format == Format.DIMACS && header.isEmpty()) {
            throw diagnostics.reject(
                    Rule.BAD_GRAPH, place, "an edge comes before the line `p edge VERTICES EDGES`", "");
        }
        Edge edge = new Edge(Math.min(one, other) - format.first, Math.max(one, other) - format.first);
        int vertices = header.map(Header::vertices).orElse(Network.MAX_NODES);
        if (edge.lower() < 0 || edge.higher() >= vertices) {
            throw diagnostics.reject(
                    Rule.BAD_GRAPH,
                    place,
                    "vertices are numbered from %d to %d".formatted(format.first, vertices - 1 + format.first),
                    "");
        }
        if (one == other) {
            throw diagnostics.reject(Rule.BAD_GRAPH, place, "this edge joins a vertex to itself", "remove it");
        }
        if (edges.size() == MAX_LINKS) {
            throw diagnostics.reject(
                    Rule.LIMIT_EXCEEDED,
                    place,
                    String.format(Locale.ROOT, "an imported graph may have %,d edges", MAX_LINKS),
                    "");
        }
        edgeLines++;
        boolean isNew = seen.add(edge);
        if (!isNew && repeats++ == 0) {
            diagnostics.report(
                    Rule.IMPORT_CAVEAT,
                    place,
                    "this is the first edge that is listed again",
                    format == Format.DIMACS ? "each makes one link" : "each listing makes a link of its own");
        }
        if (isNew || format == Format.EDGES) {
            edges.add(edge);
        }
    }

    private String print(Path file, int hosts, SourceLocation start) {
        int switches = header.map(Header::vertices)
                .orElseGet(() -> edges.stream().mapToInt(Edge::higher).max().orElseThrow() + 1);
        if ((long) switches * Math.max(1, hosts) > Network.MAX_NODES / 2) {
            throw diagnostics.reject(
                    Rule.LIMIT_EXCEEDED,
                    start,
                    String.format(
                            Locale.ROOT,
                            "an imported graph may have %,d switches, and as many hosts",
                            Network.MAX_NODES / 2),
                    "");
        }
        BitSet linked = new BitSet();
        edges.forEach(edge -> IntStream.of(edge.lower(), edge.higher()).forEach(linked::set));
        if (linked.cardinality() < switches) {
            diagnostics.report(
                    Rule.IMPORT_CAVEAT,
                    start,
                    "vertex " + (linked.nextClearBit(0) + format.first) + " has no edge",
                    "vertices are numbered from " + format.first);
        }
        return GraphTemplates.model(
                file,
                switches,
                hosts,
                edges.stream()
                        .map(edge -> new int[] {edge.lower(), edge.higher()})
                        .toList());
    }
}
