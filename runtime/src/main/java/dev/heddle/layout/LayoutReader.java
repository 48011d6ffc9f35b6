package dev.heddle.layout;

import dev.heddle.catalog.DataRates;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.TypeCheckContext;
import dev.heddle.layout.floor.CabledFabric;
import dev.heddle.layout.floor.Devices;
import dev.heddle.layout.floor.FloorSchema;
import dev.heddle.layout.floor.Footprint;
import dev.heddle.layout.floor.NamedRacks;
import dev.heddle.layout.floor.RackSite;
import dev.heddle.layout.parts.PartsSchema;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.Topology;
import dev.heddle.value.Dimension;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/** Puts the fabrics of a floor into the racks that a layout describes. One that awaits a search is placed as by default. */
public final class LayoutReader {
    private static final double USUAL_RATE = 40 / DataRates.GIGABITS_PER_BYTE_PER_PICO;

    private final Settings layout;
    private final Settings properties;
    private final ProblemSite layoutSite;
    private final ProblemSite site;

    /** The site is the layout's. */
    public LayoutReader(Settings layout, ProblemSite site) {
        this.layout = layout;
        properties = layout.get(LayoutSchema.SETTINGS);
        layoutSite = site;
        this.site = LayoutSchema.SETTINGS.in(site);
    }

    /** The links of a flit fabric have no rates. */
    public CabledFabric cabled(String name, Network network, Optional<IntToDoubleFunction> linkRate) {
        Optional<Double> stated = properties.get(LayoutSchema.CABLES).find(LayoutSchema.RATE);
        if (stated.isPresent() && linkRate.isPresent() && layout.has(LayoutSchema.PARTS_LIST)) {
            throw unusedWithParts(LayoutSchema.CABLES, LayoutSchema.RATE);
        }
        return new CabledFabric(
                name, network, linkRate.filter(any -> stated.isEmpty()).orElse(port -> stated.orElse(USUAL_RATE)));
    }

    /** The topology is that of the fabric under study, which has the given index. */
    public RackLayout read(List<CabledFabric> fabrics, int own, Topology topology) {
        checkParts();
        Equipment equipment = new Equipment(layout, properties, new Devices(fabrics), layoutSite);
        Settings usual = properties.get(LayoutSchema.RACK);
        Footprint capacity = new Footprint(
                usual.find(FloorSchema.UNITS).orElse(Double.POSITIVE_INFINITY),
                usual.find(FloorSchema.POWER).orElse(Double.POSITIVE_INFINITY));
        if (layout.has(FloorSchema.RACKS)) {
            return inNamedRacks(equipment, own, capacity);
        }
        if (fabrics.size() > 1) {
            throw layoutSite.reject(
                    Rule.MISSING_PROPERTY,
                    "a floor with several fabrics needs named racks",
                    "add, for example, `rack Row[auto] { units = 42 }`");
        }
        return new NumberedRacks(properties, topology, equipment, site).read(capacity);
    }

    private void checkParts() {
        Optional<String> held = layout.find(LayoutSchema.PARTS_LIST).map(list -> list.get(PartsSchema.NAME));
        if (!held.equals(properties.find(LayoutSchema.PARTS))) {
            throw LayoutSchema.PARTS
                    .in(site)
                    .reject(Rule.UNKNOWN_NAME, "the layout's `parts` is not the list that the configuration holds", "");
        }
        if (held.isPresent()) {
            LayoutSchema.OF_SWITCHES.parameters().forEach(property -> requireUnstated(LayoutSchema.SWITCHES, property));
            Stream.of(LayoutSchema.PRICES, LayoutSchema.COPPER_REACH, LayoutSchema.OPTICAL_REACH)
                    .forEach(property -> requireUnstated(LayoutSchema.CABLES, property));
        }
    }

    private void requireUnstated(Parameter<Settings> block, Parameter<?> property) {
        TypeCheckContext plain = new TypeCheckContext(site, property.name(), Dimension.CYCLES, path -> Path.of(""));
        if (!properties
                .get(block)
                .block()
                .find(property.name())
                .equals(property.fallback().map(value -> plain.conform(property.type(), value)))) {
            throw unusedWithParts(block, property);
        }
    }

    private RejectedException unusedWithParts(Parameter<Settings> block, Parameter<?> property) {
        return property.in(block.in(site))
                .reject(
                        Rule.CONFLICTING_PROPERTIES,
                        "the parts list decides this, so `" + property.name() + "` would have no effect",
                        "remove it, or `parts`");
    }

    private RackLayout inNamedRacks(Equipment equipment, int own, Footprint capacity) {
        RackPlacement placement = properties.get(LayoutSchema.PLACEMENT);
        for (Parameter<?> property : List.of(LayoutSchema.RACKS, LayoutSchema.POSITIONS, LayoutSchema.PLACEMENT)) {
            if (property.equals(LayoutSchema.PLACEMENT) ? !placement.suitsNamedRacks() : properties.has(property)) {
                throw property.in(site)
                        .reject(
                                Rule.CONFLICTING_PROPERTIES,
                                "this `" + property.name() + "` is for numbered racks, and the layout has named ones",
                                "remove it");
            }
        }
        NamedRacks named = new NamedRacks(
                layout.get(FloorSchema.RACKS),
                capacity,
                equipment.devices,
                equipment.reserved(),
                FloorSchema.RACKS.in(layoutSite));
        Settings grid = properties.get(LayoutSchema.RACK);
        int square = (int) Math.ceil(
                Math.sqrt(named.names().count() * grid.get(LayoutSchema.DEPTH) / grid.get(LayoutSchema.WIDTH)));
        List<RackSite> sites = named.sites(properties.find(LayoutSchema.COLUMNS).orElse(square));
        return new RackLayout(
                properties,
                equipment,
                own,
                named.names(),
                sites,
                placement instanceof RackPlacement.Assigned assigned
                        ? assign(assigned, sites, equipment.devices)
                        : named.fill(sites, equipment.devices.count()));
    }

    private int[] assign(RackPlacement.Assigned assigned, List<RackSite> sites, Devices devices) {
        if (assigned.racks().size() != sites.size()) {
            throw LayoutSchema.PLACEMENT
                    .in(site)
                    .reject(
                            Rule.CONFLICTING_PROPERTIES,
                            "there are %d racks, but the placement fills %d"
                                    .formatted(sites.size(), assigned.racks().size()),
                            "");
        }
        return assigned.rackOfEach(
                devices.count(),
                devices::select,
                devices::name,
                rack -> sites.get(rack).name(),
                LayoutSchema.PLACEMENT.in(site));
    }
}
