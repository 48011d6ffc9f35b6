package dev.heddle.interop.ibnetdiscover;

import dev.heddle.dsl.InvalidInputException;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.infiniband.link.LinkRate;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.interop.plan.CableList;
import dev.heddle.plan.FabricPlan;
import dev.heddle.rule.NameList;
import dev.heddle.rule.Plural;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeIdentities;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The cables of a plan against those discovered. */
public final class CablingDiff {
    private final FabricPlan plan;
    private final Network network;
    private final NodeIdentities identities;
    private final NodeMatching matching;
    private final Map<DiscoveredFabric.Device, String> foundNames;
    private final List<Difference> differences = new ArrayList<>();

    public enum Kind {
        MISSING,
        EXTRA,
        MOVED,
        SLOW;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Cables are written as in a model, with their rate. The line is the dump's, and the label the plan's. */
    public record Difference(
            Kind kind,
            Optional<String> planned,
            Optional<String> found,
            Optional<Integer> line,
            Optional<String> label) {}

    /** Each cable of an unmatched node is among the differences. */
    public record Result(List<Difference> differences, List<UnmatchedNode> unmatched) {}

    private record End(String node, int port) {
        @Override
        public String toString() {
            return node + ":" + port;
        }
    }

    private record Cable(End left, End right, LinkRate rate, Optional<Integer> line, Optional<String> label) {
        @Override
        public String toString() {
            return left + " -- " + right + " " + rate;
        }
    }

    private CablingDiff(FabricPlan plan, DiscoveredFabric found) {
        this.plan = plan;
        network = plan.network();
        identities = plan.identities();
        matching = new NodeMatching(plan, found);
        foundNames = DeviceNames.of(found.devices());
    }

    /** For an InfiniBand fabric. A link that is faster than planned is no difference. */
    public static Result between(FabricPlan plan, Path dump, Consumer<List<Diagnostic>> listener) throws IOException {
        Diagnostics diagnostics = new Diagnostics();
        Optional<DiscoveredFabric> read = DiscoveredFabric.read(dump, diagnostics);
        listener.accept(diagnostics.sorted());
        DiscoveredFabric found = read.orElseThrow(InvalidInputException::new);
        CablingDiff diff = new CablingDiff(plan, found);
        listener.accept(diff.guesses());
        return new Result(diff.compare(found), UnmatchedNode.of(plan, found, diff.matching, diff::foundName));
    }

    private List<Diagnostic> guesses() {
        SortedMap<Integer, DiscoveredFabric.Device> guessed = matching.matchedByCables();
        List<String> pairs = guessed.entrySet().stream()
                .map(pair -> network.name(pair.getKey()) + " as " + foundNames.get(pair.getValue()))
                .toList();
        return guessed.values().stream()
                .limit(1)
                .map(device -> new Diagnostic(
                        Rule.IMPORT_CAVEAT,
                        Severity.WARNING,
                        device.place(),
                        "neither a GUID nor a name identifies %s, so only cables do: %s"
                                .formatted(Plural.of(pairs.size(), "node"), NameList.of(pairs)),
                        "a swap of two such nodes may go unnoticed; give each its `guid` or its whole `description`"))
                .toList();
    }

    private List<Difference> compare(DiscoveredFabric found) {

        Set<Cable> planned = planned();
        Set<Cable> discovered = found.cables().stream()
                .map(cable -> new Cable(
                        end(cable.left()),
                        end(cable.right()),
                        cable.rate(),
                        Optional.of(cable.place().line()),
                        Optional.empty()))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        pair(planned, discovered, false, (one, other) -> List.of(one, other));
        // A cable has moved if one end is in place, and best if the other is at least on its node; or if both are on
        // theirs.
        pair(planned, discovered, true, (one, other) -> List.of(one, other.node()));
        pair(planned, discovered, true, (one, other) -> isHost(one) ? one : new Object());
        pair(planned, discovered, true, (one, other) -> isHost(other) ? new Object() : one);
        pair(planned, discovered, true, (one, other) -> List.of(one.node(), other.node()));
        planned.forEach(cable -> note(Kind.MISSING, Optional.of(cable), Optional.empty()));
        discovered.forEach(cable -> note(Kind.EXTRA, Optional.empty(), Optional.of(cable)));
        return differences.stream()
                .sorted(Comparator.comparing(Difference::kind))
                .toList();
    }

    private boolean isHost(End end) {
        return network.switchNames().find(end.node()) == Network.NONE;
    }

    private Set<Cable> planned() {
        PortHardware hardware = plan.subnet().orElseThrow().hardware();
        Optional<CableList> labels = plan.layout().map(layout -> new CableList(layout, layout.ownFabric()));
        return network.linkedPorts()
                .filter(port -> port < network.peer(port))
                .mapToObj(port -> new Cable(
                        end(port),
                        end(network.peer(port)),
                        hardware.link(port),
                        Optional.empty(),
                        labels.map(list -> list.label(port))))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private End end(int port) {
        return new End(network.ownerName(port), network.portNumber(port));
    }

    /** An adapter of a planned machine goes by the machine's port, and not by its own. */
    private End end(DiscoveredFabric.End end) {
        Optional<Integer> node = matching.node(end.device());
        return node.filter(identities::isOneOfSeveral)
                .map(endpoint -> end(network.endpointPort(endpoint - network.switches())))
                .orElseGet(() -> new End(node.map(network::name).orElseGet(() -> foundName(end.device())), end.port()));
    }

    /** A device that the plan lacks is named in quotes, which no planned one is. */
    private String foundName(DiscoveredFabric.Device device) {
        return "\"" + foundNames.get(device) + "\""
                + device.identity()
                        .map(guid -> "(" + NodeIdentities.format(guid) + ")")
                        .orElse("");
    }

    /** Takes out the pairs of a planned and a discovered cable that have the same key, seen from some end of each. */
    private void pair(Set<Cable> planned, Set<Cable> discovered, boolean moved, BiFunction<End, End, Object> key) {
        Function<Cable, Stream<Object>> keys =
                cable -> Stream.of(key.apply(cable.left(), cable.right()), key.apply(cable.right(), cable.left()));
        Map<Object, List<Cable>> byKey = new HashMap<>();
        discovered.forEach(cable -> keys.apply(cable)
                .forEach(one ->
                        byKey.computeIfAbsent(one, any -> new ArrayList<>()).add(cable)));
        planned.removeIf(cable -> {
            Optional<Cable> twin = keys.apply(cable)
                    .flatMap(one -> byKey.getOrDefault(one, List.of()).stream())
                    .filter(discovered::contains)
                    .findFirst();
            twin.ifPresent(discovered::remove);
            if (twin.isPresent() && moved) {
                note(Kind.MOVED, Optional.of(cable), twin);
            }
            if (twin.isPresent()
                    && twin.get().rate().bytesPerPico() < cable.rate().bytesPerPico()) {
                note(Kind.SLOW, Optional.of(cable), twin);
            }
            return twin.isPresent();
        });
    }

    private void note(Kind kind, Optional<Cable> planned, Optional<Cable> found) {
        differences.add(new Difference(
                kind,
                planned.map(Cable::toString),
                found.map(Cable::toString),
                found.flatMap(Cable::line),
                planned.flatMap(Cable::label)));
    }
}
