package dev.heddle.interop.ibnetdiscover;

import dev.heddle.catalog.Parameter;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.syntax.ModelLoader;
import dev.heddle.infiniband.link.LinkRate;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.interop.common.ImportResult;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.DescriptionTemplate;
import dev.heddle.topology.NodeIdentities;
import dev.heddle.topology.WiredTopology;
import dev.heddle.value.Quantity;
import dev.heddle.value.Value;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.xtext.xbase.lib.Pair;

/** Prints a discovered subnet as a wired fabric: the switches, the hosts, and then the links of each switch. */
public final class IbnetdiscoverImport {

    private final DiscoveredFabric found;
    private final Map<DiscoveredFabric.Device, String> names;
    private final DiscoveredMachines machines;
    private final LinkRate usual;

    private IbnetdiscoverImport(DiscoveredFabric found, boolean asMachines, Diagnostics diagnostics) {
        this.found = found;
        List<DiscoveredFabric.Device> gathered = asMachines ? found.devices() : List.of();
        machines = new DiscoveredMachines(gathered);
        machines.reportDoubts(gathered, diagnostics);
        names = DeviceNames.of(found.devices().stream()
                .filter(device -> machines.first(device).equals(device))
                .toList());
        Map<LinkRate, Long> counts = found.cables().stream()
                .collect(
                        Collectors.groupingBy(DiscoveredFabric.Cable::rate, LinkedHashMap::new, Collectors.counting()));
        usual = counts.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(DumpRates.UNSTATED);
    }

    /** The path of the forwarding tables, if given, is written into the model as it is. A host is one port of an adapter, unless it is to be a machine. */
    public static ImportResult of(Path file, Optional<String> tables, boolean asMachines) throws IOException {
        Diagnostics diagnostics = new Diagnostics();
        Optional<String> model = DiscoveredFabric.read(file, diagnostics)
                .flatMap(found -> ProblemSite.attempt(() ->
                        new IbnetdiscoverImport(found, asMachines, diagnostics).print(file, tables, diagnostics)));
        return new ImportResult(model, diagnostics.sorted());
    }

    private String print(Path file, Optional<String> tables, Diagnostics diagnostics) {
        SourceLocation start = found.devices().isEmpty()
                ? new SourceText(file.toString(), "").place(0, 0)
                : found.devices().get(0).place();
        if (found.devices().stream().noneMatch(DiscoveredFabric.Device::isSwitch)) {
            throw diagnostics.reject(Rule.BAD_DUMP, start, "this dump holds no switch", "");
        }
        Stream<List<Pair<String, List<Value.Field>>>> nodes = Stream.of(true, false)
                .map(switches -> names.keySet().stream()
                        .filter(device -> device.isSwitch() == switches)
                        .map(this::node)
                        .toList())
                .filter(group -> !group.isEmpty());
        String model = ClusterModelTemplate.model(
                file,
                found.aggregationNodes(),
                standard(),
                tables,
                Stream.concat(
                                nodes,
                                linksBySwitch().stream()
                                        .map(cables ->
                                                cables.stream().map(this::link).toList()))
                        .toList());
        if (model.getBytes(StandardCharsets.UTF_8).length > ModelLoader.MAX_BYTES) {
            throw diagnostics.reject(
                    Rule.LIMIT_EXCEEDED,
                    start,
                    "the model of this dump would be over " + (ModelLoader.MAX_BYTES >> 20) + " MiB",
                    "");
        }
        return model;
    }

    private Value standard() {
        int lmc = found.devices().stream()
                .mapToInt(DiscoveredFabric.Device::lmc)
                .max()
                .orElse(0);
        List<Value.Field> named = new ArrayList<>();
        if (usual.width() != 4) {
            named.add(new Value.Field("width", Quantity.of(usual.width())));
        }
        if (lmc != 0) {
            named.add(new Value.Field("lmc", Quantity.of(lmc)));
        }
        return new Value.Term("infiniband", List.of(Value.Term.of(usual.speed().name())), named);
    }

    private Pair<String, List<Value.Field>> node(DiscoveredFabric.Device device) {
        List<Value.Field> fields = new ArrayList<>();
        List<DiscoveredFabric.Device> adapters = machines.with(device);
        if (adapters.size() == 1) {
            if (device.isSwitch() || device.ports() > 1) {
                fields.add(WiredTopology.PORTS.is(Quantity.of(device.ports())));
            }
            fields.addAll(identity(device).fields());
        } else {
            List<Value.Block> identities =
                    adapters.stream().map(IbnetdiscoverImport::identity).toList();
            for (Parameter<Value> property : NodeIdentities.OF_ENDPOINTS) {
                List<Value> values = identities.stream()
                        .map(identity -> identity.find(property.name()).orElse(NodeIdentities.UNSTATED))
                        .toList();
                if (!values.stream().allMatch(NodeIdentities.UNSTATED::equals)) {
                    fields.add(property.is(new Value.Sequence(values)));
                }
            }
        }
        return Pair.of((device.isSwitch() ? "switch " : "host ") + names.get(device), fields);
    }

    private static Value.Block identity(DiscoveredFabric.Device device) {
        List<Value.Field> fields = new ArrayList<>();
        device.guid()
                .ifPresent(guid -> fields.add(NodeIdentities.GUID.is(new Value.Text(NodeIdentities.format(guid)))));
        device.portGuid()
                .filter(guid -> !device.guid().equals(device.portGuid()))
                .ifPresent(
                        guid -> fields.add(NodeIdentities.PORT_GUID.is(new Value.Text(NodeIdentities.format(guid)))));
        if (device.hasUsableLid()) {
            fields.add(NodeIdentities.LID.is(Quantity.of(device.lid())));
        }
        String description = device.description()
                .replaceAll("\\p{Cc}", " ")
                .replaceFirst("(?s)(.{" + DescriptionTemplate.MAX_LENGTH + "}).*", "$1");
        fields.add(NodeIdentities.DESCRIPTION.is(new Value.Text(description)));
        return new Value.Block(fields);
    }

    /** A link between switches belongs to the one that comes first. */
    private Collection<List<DiscoveredFabric.Cable>> linksBySwitch() {
        Map<DiscoveredFabric.Device, Integer> order = new HashMap<>();
        names.keySet().forEach(device -> order.put(device, order.size()));
        Comparator<DiscoveredFabric.End> byPlace = Comparator.comparing(
                        (DiscoveredFabric.End end) -> !end.device().isSwitch())
                .thenComparing(end -> order.getOrDefault(machines.first(end.device()), 0))
                .thenComparing(DiscoveredFabric.End::port);
        return found.cables().stream()
                .map(cable -> byPlace.compare(cable.left(), cable.right()) < 0 ? cable : cable.reversed())
                .sorted(Comparator.comparing(DiscoveredFabric.Cable::left, byPlace))
                .collect(Collectors.groupingBy(cable -> cable.left().device(), LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    private Pair<String, List<Value.Field>> link(DiscoveredFabric.Cable cable) {
        List<Value.Field> fields = new ArrayList<>();
        if (cable.rate().speed() != usual.speed()) {
            fields.add(PortHardware.SPEED.is(Value.Term.of(cable.rate().speed().name())));
        }
        if (cable.rate().width() != usual.width()) {
            fields.add(PortHardware.WIDTH.is(Quantity.of(cable.rate().width())));
        }
        return Pair.of("link " + end(cable.left()) + " -- " + end(cable.right()), fields);
    }

    private String end(DiscoveredFabric.End end) {
        DiscoveredFabric.Device device = end.device();
        return names.get(machines.first(device))
                + machines.port(device)
                        .map(port -> ":" + port)
                        .orElse(device.isSwitch() || device.ports() > 1 ? ":" + end.port() : "");
    }
}
