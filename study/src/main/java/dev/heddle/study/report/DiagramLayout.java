package dev.heddle.study.report;

import com.google.common.collect.Lists;
import dev.heddle.layout.Rack;
import dev.heddle.plan.FabricPlan;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchTiers;
import dev.heddle.topology.generator.MeshOrTorus;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Where a drawing puts the nodes of a fabric, within the unit square. A small fabric has a marker for each switch: on its
 * grid, in tiers, or on a circle. A large one has a marker for each rack, or a few for each tier.
 */
final class DiagramLayout {
    private static final int MOST_SWITCHES = 256;
    private static final int MOST_LINKS = 1100;
    private static final int MOST_HOSTS = 128;
    private static final int MOST_ON_CIRCLE = 64;
    private static final int MOST_IN_TIER = 12;
    private static final int MOST_CAPTIONS = 36;

    private final Network network;
    private final List<Marker> markers = new ArrayList<>();
    private final int[] markerOfNode;

    record Marker(String name, String caption, double x, double y, boolean isHost) {}

    private record Group(String name, List<Integer> nodes) {}

    DiagramLayout(FabricPlan fabric) {
        network = fabric.network();
        markerOfNode = new int[network.nodes()];
        boolean small = network.switches() <= MOST_SWITCHES && network.switchLinks() <= MOST_LINKS;
        int[] tierOf = SwitchTiers.of(network);
        List<List<Integer>> tiers = List.copyOf(IntStream.range(0, network.switches())
                .boxed()
                .collect(Collectors.groupingBy(s -> tierOf[s], TreeMap::new, Collectors.toList()))
                .values());
        List<Group> racks = racks(fabric);
        if (small
                && fabric.topology() instanceof MeshOrTorus grid
                && grid.lattice().dimensions() == 2) {
            inRows(Lists.partition(tiers.get(0), grid.lattice().radix(0)).stream()
                    .map(row -> runs(row, MOST_SWITCHES))
                    .toList());
        } else if (!small && !racks.isEmpty()) {
            onCircle(racks);
        } else if (tiers.size() > 1) {
            inTiers(tiers, small);
        } else {
            onCircle(runs(tiers.get(0), small ? MOST_SWITCHES : MOST_CAPTIONS));
        }
    }

    List<Marker> markers() {
        return markers;
    }

    /** An endpoint whose host has no marker shares its switch's. */
    int markerOf(int node) {
        return markerOfNode[node];
    }

    /** Those of the layout, or else the topology's own; none if they are too many to draw. */
    private List<Group> racks(FabricPlan fabric) {
        List<List<Integer>> racks = fabric.layout()
                .map(layout -> layout.racks().stream().map(Rack::switches).toList())
                .orElseGet(() -> fabric.topology().naturalRacks().stream()
                        .mapToObj(count -> Lists.partition(
                                IntStream.range(0, network.switches()).boxed().toList(),
                                (network.switches() - 1) / count + 1))
                        .findAny()
                        .orElse(List.of()));
        return racks.size() > MOST_ON_CIRCLE
                ? List.of()
                : IntStream.range(0, racks.size())
                        .mapToObj(rack ->
                                new Group((fabric.layout().isPresent() ? "rack " : "group ") + rack, racks.get(rack)))
                        .toList();
    }

    /** At most so many runs of consecutive nodes. */
    private List<Group> runs(List<Integer> nodes, int most) {
        return Lists.partition(nodes, (nodes.size() - 1) / most + 1).stream()
                .map(run -> new Group(network.name(run.get(0)) + (run.size() == 1 ? "" : " +" + (run.size() - 1)), run))
                .toList();
    }

    private void inTiers(List<List<Integer>> tiers, boolean small) {
        List<List<Group>> rows = new ArrayList<>(Lists.reverse(tiers).stream()
                .map(tier -> runs(tier, small ? MOST_SWITCHES : MOST_IN_TIER))
                .toList());
        if (small && network.hosts() <= MOST_HOSTS && network.endpoints() <= MOST_LINKS) {
            rows.add(IntStream.range(0, network.hosts())
                    .boxed()
                    .sorted(Comparator.comparingInt(host -> network.switchOfEndpoint(network.firstEndpoint(host))))
                    .map(host -> new Group(
                            network.hostNames().name(host),
                            network.endpointNames()
                                    .of(host)
                                    .mapToObj(endpoint -> network.switches() + endpoint)
                                    .toList()))
                    .toList());
        }
        inRows(rows);
    }

    private void inRows(List<List<Group>> rows) {
        for (int row = 0; row < rows.size(); row++) {
            List<Group> groups = rows.get(row);
            for (int column = 0; column < groups.size(); column++) {
                add(
                        groups.get(column),
                        groups.size() <= MOST_IN_TIER && rows.size() <= MOST_IN_TIER / 2,
                        (column + 0.5) / groups.size(),
                        (row + 0.5) / rows.size());
            }
        }
    }

    private void onCircle(List<Group> groups) {
        for (int i = 0; i < groups.size(); i++) {
            double angle = 2 * Math.PI * i / groups.size();
            add(
                    groups.get(i),
                    groups.size() <= MOST_CAPTIONS,
                    0.5 + 0.45 * Math.sin(angle),
                    0.5 - 0.45 * Math.cos(angle));
        }
    }

    private void add(Group group, boolean captioned, double x, double y) {
        for (int node : group.nodes()) {
            markerOfNode[node] = markers.size();
            if (node < network.switches()) {
                IntStream.of(network.endpointsOn(node))
                        .forEach(endpoint -> markerOfNode[network.switches() + endpoint] = markers.size());
            }
        }
        boolean isHost = group.nodes().stream().anyMatch(node -> node >= network.switches());
        markers.add(new Marker(group.name(), captioned ? group.name() : "", x, y, isHost));
    }
}
