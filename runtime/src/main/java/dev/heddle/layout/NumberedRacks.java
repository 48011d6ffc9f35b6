package dev.heddle.layout;

import dev.heddle.catalog.Settings;
import dev.heddle.layout.floor.FloorPosition;
import dev.heddle.layout.floor.FloorSchema;
import dev.heddle.layout.floor.Footprint;
import dev.heddle.layout.floor.RackSite;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeNames;
import dev.heddle.topology.SwitchDistances;
import dev.heddle.topology.Topology;
import dev.heddle.topology.generator.SymmetricGraph;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Puts one fabric into equal racks on a grid. A host stands in the rack of its first endpoint's switch. */
final class NumberedRacks {
    private final Equipment equipment;
    private final Settings properties;
    private final Topology topology;
    private final Network network;
    private final ProblemSite site;

    /** The site is that of the properties. */
    NumberedRacks(Settings properties, Topology topology, Equipment equipment, ProblemSite site) {
        this.equipment = equipment;
        this.properties = properties;
        this.topology = topology;
        network = equipment.devices.network(0);
        this.site = site;
    }

    RackLayout read(Footprint capacity) {
        RackPlacement placement = properties.get(LayoutSchema.PLACEMENT);
        int racks = racks(placement);
        if (placement instanceof RackPlacement.Optimised optimised) {
            optimised.mostAspl().ifPresent(bound -> checkJointSearch(bound, racks));
        }
        int[] evenly = IntStream.range(0, network.switches())
                .map(s -> (int) ((long) s * racks / network.switches()))
                .toArray();
        int[] rackOfSwitch = placement instanceof RackPlacement.Assigned assigned
                ? assigned.rackOfEach(
                        network.switches(),
                        network.switchNames()::select,
                        network.switchNames()::name,
                        Integer::toString,
                        LayoutSchema.PLACEMENT.in(site))
                : placement instanceof RackPlacement.Auto || placement instanceof RackPlacement.ByPod
                        ? PodPlacement.of(network, evenly, racks)
                        : evenly;
        NodeNames names = new NodeNames("rack");
        names.declare("rack", List.of(racks));
        return new RackLayout(
                properties,
                equipment,
                0,
                names,
                sites(positions(racks, rackOfSwitch), capacity),
                withHosts(network, rackOfSwitch));
    }

    private static List<RackSite> sites(List<FloorPosition> positions, Footprint capacity) {
        return IntStream.range(0, positions.size())
                .mapToObj(rack ->
                        new RackSite(Integer.toString(rack), positions.get(rack), capacity, 0, OptionalInt.empty()))
                .toList();
    }

    /** The rack of each device. */
    private static int[] withHosts(Network network, int[] rackOfSwitch) {
        return IntStream.concat(
                        IntStream.of(rackOfSwitch),
                        IntStream.range(0, network.hosts())
                                .map(host -> network.switchOfEndpoint(network.firstEndpoint(host)))
                                .map(s -> s == Network.NONE ? s : rackOfSwitch[s]))
                .toArray();
    }

    private int racks(RackPlacement placement) {
        Optional<Integer> stated = properties.find(LayoutSchema.RACKS);
        ProblemSite at = LayoutSchema.RACKS.in(site);
        if (placement instanceof RackPlacement.Assigned assigned) {
            int count = assigned.racks().size();
            Network.checkLimit("racks", count, FloorSchema.MAX_RACKS, LayoutSchema.PLACEMENT.in(site));
            if (stated.orElse(count) != count) {
                throw at.reject(
                        Rule.CONFLICTING_PROPERTIES,
                        "`racks` is %d, but the placement fills %d".formatted(stated.orElseThrow(), count),
                        "leave `racks` out");
            }
            return count;
        }
        int count = stated.or(() -> properties.find(LayoutSchema.POSITIONS).map(List::size))
                .orElseGet(() -> topology.naturalRacks()
                        .orElseThrow(() -> site.reject(
                                Rule.MISSING_PROPERTY,
                                "this layout needs `racks`, since its topology has no groups",
                                "add `racks = ...`")));
        Network.checkLimit("racks", count, FloorSchema.MAX_RACKS, at);
        if (count > network.switches()) {
            throw at.reject(
                    Rule.OUT_OF_RANGE, "%d switches cannot fill %d racks".formatted(network.switches(), count), "");
        }
        return count;
    }

    private void checkJointSearch(double mostAspl, int racks) {
        ProblemSite at = RackPlacement.Optimised.MAX_ASPL.in(LayoutSchema.PLACEMENT.in(site));
        if (!(topology instanceof SymmetricGraph symmetric)
                || symmetric.orbits().isPresent()) {
            throw at.reject(
                    Rule.CONFLICTING_PROPERTIES,
                    "`max_aspl` needs a `symmetric` topology that is yet to be found",
                    "leave it out to place the graph as it is");
        }
        if (symmetric.groups() != racks) {
            throw at.reject(
                    Rule.CONFLICTING_PROPERTIES,
                    "with `max_aspl` each group is a rack, but there are %d groups and %d racks"
                            .formatted(symmetric.groups(), racks),
                    "leave `racks` out");
        }
        double least = SwitchDistances.bound(network).aspl();
        if (mostAspl < least) {
            throw at.reject(
                    Rule.NO_SUCH_GRAPH,
                    String.format(Locale.ROOT, "no graph of this size and degree has an ASPL below %.5f", least),
                    "raise `max_aspl` or `degree`");
        }
    }

    private List<FloorPosition> positions(int racks, int[] rackOfSwitch) {
        Optional<List<Map.Entry<Integer, Integer>>> stated = properties.find(LayoutSchema.POSITIONS);
        if (stated.isEmpty()) {
            return FloorPosition.grid(
                    racks, properties.find(LayoutSchema.COLUMNS).orElseGet(() -> shortestFloor(racks, rackOfSwitch)));
        }
        ProblemSite at = LayoutSchema.POSITIONS.in(site);
        if (properties.has(LayoutSchema.COLUMNS)) {
            throw at.reject(Rule.CONFLICTING_PROPERTIES, "a layout has `columns` or `positions`, not both", "");
        }
        List<FloorPosition> positions = stated.get().stream()
                .map(pair -> new FloorPosition(pair.getKey(), pair.getValue()))
                .toList();
        if (positions.size() != racks) {
            throw at.reject(
                    Rule.CONFLICTING_PROPERTIES,
                    "there are %d positions for %d racks".formatted(positions.size(), racks),
                    "");
        }
        Map<FloorPosition, Integer> taken = new HashMap<>();
        for (int rack = 0; rack < racks; rack++) {
            Integer other = taken.putIfAbsent(positions.get(rack), rack);
            if (other != null) {
                throw at.at(rack)
                        .reject(
                                Rule.OVERLAPPING_RACKS,
                                "racks %d and %d both stand in column %d of row %d"
                                        .formatted(
                                                other,
                                                rack,
                                                positions.get(rack).column(),
                                                positions.get(rack).row()),
                                "");
            }
        }
        return positions;
    }

    /** Of equally good numbers of columns, the least. O(racks * pairs of racks that are linked). */
    private int shortestFloor(int racks, int[] rackOfSwitch) {
        LinkCounts linkCounts = LinkCounts.of(network, racks, s -> rackOfSwitch[s]);
        CableModel cabling = new CableModel(properties, Optional.empty());
        int best = 1;
        double shortest = Double.MAX_VALUE;
        for (int columns = 1; columns <= racks; columns++) {
            List<FloorPosition> grid = FloorPosition.grid(racks, columns);
            double length = linkCounts.sum((one, other) -> cabling.length(grid.get(one), grid.get(other)));
            if (length < shortest * (1 - CableModel.TOLERANCE)) {
                shortest = length;
                best = columns;
            }
        }
        return best;
    }
}
