package dev.heddle.layout;

import dev.heddle.layout.floor.FloorPosition;
import dev.heddle.layout.floor.Footprint;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.generator.SymmetricGraph;
import dev.heddle.topology.search.BitParallelBfs;
import dev.heddle.topology.search.CableCostObjective;
import dev.heddle.topology.search.OrbitGraph;
import dev.heddle.value.Quantity;
import dev.heddle.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.core.source64.SplitMix64;

/** Finds an {@code optimised} placement in numbered racks, alone or together with a symmetric graph. */
public final class PlacementSearch {
    private final RackLayout start;
    private final RackPlacement.Optimised request;
    private final double linkRate;
    private final UniformRandomProvider random;
    /** The places that racks may take, of which rack r has {@code floor.get(placeOfRack[r])}. The rest are empty. */
    private final List<FloorPosition> floor;

    private int[] placeOfRack;
    private int[] rackOfSwitch;

    /** All links are priced at the rate of the fastest between switches. */
    public PlacementSearch(RackLayout start, RackPlacement.Optimised request) {
        this.start = start;
        this.request = request;
        linkRate = start.network()
                .interSwitchLinks()
                .mapToDouble(start.cablings().get(0).fabric().linkRate())
                .max()
                .orElse(0);
        random = new SplitMix64(request.seed());
        List<FloorPosition> taken = start.racks().stream().map(Rack::position).toList();
        int columns = taken.stream().mapToInt(FloorPosition::column).max().orElseThrow() + 1;
        floor = hasFixedRacks() ? taken : FloorPosition.grid((taken.size() + columns - 1) / columns * columns, columns);
        placeOfRack = IntStream.range(0, floor.size()).toArray();
        rackOfSwitch = Arrays.copyOf(start.rackOfDevice(), start.network().switches());
    }

    private boolean hasFixedRacks() {
        return start.properties.has(LayoutSchema.POSITIONS);
    }

    /** Moves switches, and then racks. */
    public void place(Network network, DoubleConsumer progress) {
        List<Footprint> needs = needs();
        rackOfSwitch = new SwapAnnealer(
                        LinkCounts.of(network, network.switches(), s -> s),
                        (one, other, places) -> needs.get(one).equals(needs.get(other)),
                        this::cost,
                        random)
                .improve(rackOfSwitch, request.iterations(), progress);
        moveRacks(network);
    }

    /** Searches for the graph, and moves the racks now and then to suit it. The site is that of the layout's properties. */
    public OrbitGraph placeWith(SymmetricGraph topology, ProblemSite site, DoubleConsumer progress) {
        double mostAspl = request.mostAspl().orElseThrow();
        OrbitGraph graph = topology.search(
                Optional.of(new CableCostObjective(topology.symmetry(), mostAspl, current -> {
                    moveRacks(topology.lay(current));
                    return costByOffset(topology.groups());
                })),
                progress);
        double aspl = new BitParallelBfs(graph).read().mean(topology.symmetry());
        if (aspl > mostAspl) {
            throw RackPlacement.Optimised.MAX_ASPL
                    .in(LayoutSchema.PLACEMENT.in(site))
                    .reject(
                            Rule.SEARCH_FAILED,
                            String.format(Locale.ROOT, "the search got the ASPL down to %.5f only", aspl),
                            "raise `max_aspl`, or the topology's `iterations`");
        }
        moveRacks(topology.lay(graph));
        return graph;
    }

    /** What each switch takes of the capacities that are stated. Swaps of like for like leave every rack as full as it was. */
    private List<Footprint> needs() {
        Footprint capacity = start.racks().get(0).site().capacity();
        IntFunction<Footprint> reserved = start.equipment.reserved();
        return IntStream.range(0, rackOfSwitch.length)
                .mapToObj(s -> IntStream.of(start.network().hostsAt(s))
                        .mapToObj(host -> reserved.apply(rackOfSwitch.length + host))
                        .reduce(reserved.apply(s), Footprint::plus))
                .map(alone -> new Footprint(
                        Double.isFinite(capacity.units()) ? alone.units() : 0,
                        Double.isFinite(capacity.power()) ? alone.power() : 0))
                .toList();
    }

    private void moveRacks(Network network) {
        if (!hasFixedRacks()) {
            placeOfRack = new SwapAnnealer(
                            LinkCounts.of(network, floor.size(), s -> rackOfSwitch[s]),
                            (one, other, places) -> true,
                            this::cost,
                            random)
                    .improve(placeOfRack, request.iterations(), share -> {});
        }
    }

    private double[] costByOffset(int groups) {
        return IntStream.range(0, groups)
                .mapToDouble(offset -> IntStream.range(0, groups)
                        .mapToDouble(rack -> cost(placeOfRack[rack], placeOfRack[(rack + offset) % groups]))
                        .sum())
                .toArray();
    }

    private double cost(int place, int other) {
        return request.goal() == RackPlacement.Objective.LENGTH
                ? start.cableModel.length(floor.get(place), floor.get(other))
                : start.cableModel.price(floor.get(place), floor.get(other), linkRate);
    }

    /** The layout's properties, with what was found stated in place of the request. */
    public Value.Block properties() {
        int racks = start.racks().size();
        List<FloorPosition> places =
                IntStream.of(placeOfRack).limit(racks).mapToObj(floor::get).toList();
        Map<Integer, List<Integer>> switches = IntStream.range(0, rackOfSwitch.length)
                .boxed()
                .collect(Collectors.groupingBy(s -> rackOfSwitch[s], TreeMap::new, Collectors.toList()));
        Value positions = new Value.Sequence(places.stream()
                .<Value>map(place -> new Value.Pair(Quantity.of(place.column()), Quantity.of(place.row())))
                .toList());
        Set<String> replaced =
                Set.of(LayoutSchema.COLUMNS.name(), LayoutSchema.POSITIONS.name(), LayoutSchema.PLACEMENT.name());
        return new Value.Block(Stream.concat(
                        start.properties.block().fields().stream().filter(field -> !replaced.contains(field.key())),
                        Stream.of(
                                LayoutSchema.POSITIONS.is(positions),
                                LayoutSchema.PLACEMENT.is(RackPlacement.Assigned.of(List.copyOf(switches.values())))))
                .toList());
    }
}
