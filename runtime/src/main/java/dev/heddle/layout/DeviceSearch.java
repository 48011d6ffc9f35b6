package dev.heddle.layout;

import dev.heddle.layout.floor.Devices;
import dev.heddle.layout.floor.Footprint;
import dev.heddle.layout.floor.RackSite;
import dev.heddle.layout.parts.CableAssembly;
import dev.heddle.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.rng.core.source64.SplitMix64;

/**
 * Finds an {@code optimised} placement in named racks. A swap keeps each device among the racks that may hold it, and
 * each rack within its limits. Each rack also has an empty item that never leaves it, so a swap with that is a move.
 */
public final class DeviceSearch implements SwapAnnealer.Limits {
    /** A link that no cable fits costs this many times as much as the dearest that one does. */
    private static final double PENALTY = 10;

    private final RackLayout start;
    private final RackPlacement.Optimised request;
    private final Devices devices;
    private final List<RackSite> sites;
    private final IntFunction<Footprint> reserved;
    private final Footprint[] room;

    public DeviceSearch(RackLayout start, RackPlacement.Optimised request) {
        this.start = start;
        this.request = request;
        devices = start.equipment.devices;
        sites = start.racks().stream().map(Rack::site).toList();
        reserved = start.equipment.reserved();
        room = start.racks().stream()
                .map(rack -> rack.devices().stream()
                        .map(reserved::apply)
                        .reduce(rack.site().capacity(), Footprint::minus))
                .toArray(Footprint[]::new);
    }

    /** The layout's properties, with what was found stated in place of the request. It is never worse than the start. */
    public Value.Block place(DoubleConsumer progress) {
        int[] items = IntStream.concat(IntStream.of(start.rackOfDevice()), IntStream.range(0, sites.size()))
                .toArray();
        int[] places = new SwapAnnealer(links(items.length), this, costs(), new SplitMix64(request.seed()))
                .improve(items, request.iterations(), progress);
        RackLayout found = start.with(sites, Arrays.copyOf(places, devices.count()));
        return start.properties
                .block()
                .with(
                        List.of(LayoutSchema.PLACEMENT.name()),
                        RackPlacement.Assigned.of((total(found) <= total(start) ? found : start)
                                .racks().stream().map(Rack::devices).toList()));
    }

    private double total(RackLayout layout) {
        return layout.cablings().stream()
                .flatMap(Cabling::cables)
                .mapToDouble(cable -> measure(cable.assembly()))
                .sum();
    }

    private double measure(CableAssembly cable) {
        return request.goal() == RackPlacement.Objective.LENGTH && cable.exists() ? cable.length() : cable.price();
    }

    private LinkCounts links(int items) {
        List<IntStream.Builder> farEnds =
                Stream.generate(IntStream::builder).limit(items).toList();
        IntStream.range(0, devices.fabrics().size())
                .forEach(fabric -> devices.network(fabric)
                        .linkedPorts()
                        .forEach(port -> farEnds.get(devices.ofPort(fabric, port))
                                .add(devices.ofPort(
                                        fabric, devices.network(fabric).peer(port)))));
        return new LinkCounts(items, item -> farEnds.get(item).build());
    }

    /** Between racks, as if every link had the highest rate. */
    private LinkCounts.Cost costs() {
        double rate = devices.fabrics().stream()
                .flatMapToDouble(fabric -> fabric.network().linkedPorts().mapToDouble(fabric.linkRate()))
                .max()
                .orElse(0);
        float[][] table = new float[sites.size()][sites.size()];
        double dearest = 1;
        for (int one = 0; one < table.length; one++) {
            for (int other = 0; other < table.length; other++) {
                table[one][other] = (float) measure(start.cableModel.cable(
                        sites.get(one).position(), sites.get(other).position(), rate));
                dearest = Float.isFinite(table[one][other]) ? Math.max(dearest, table[one][other]) : dearest;
            }
        }
        double most = PENALTY * dearest;
        return (one, other) -> Math.min(most, table[one][other]);
    }

    private Footprint need(int item) {
        return item < devices.count() ? reserved.apply(item) : Footprint.NONE;
    }

    @Override
    public boolean allow(int one, int other, int[] places) {
        return sites.get(places[one]).pool() == sites.get(places[other]).pool()
                && (need(one).equals(need(other))
                        || (need(other).minus(need(one)).fitsInto(room[places[one]])
                                && need(one).minus(need(other)).fitsInto(room[places[other]])));
    }

    @Override
    public void swap(int one, int other, int[] places) {
        Footprint difference = need(other).minus(need(one));
        room[places[one]] = room[places[one]].minus(difference);
        room[places[other]] = room[places[other]].plus(difference);
        int place = places[one];
        places[one] = one < devices.count() ? places[other] : place;
        places[other] = other < devices.count() ? place : places[other];
    }
}
