package dev.heddle.dsl.discovery;

import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.Place;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.generator.Imported;
import dev.heddle.dsl.generator.ModelText;
import dev.heddle.dsl.syntax.ModelFiles;
import dev.heddle.infiniband.Hardware;
import dev.heddle.infiniband.LinkRate;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.topology.Identities;
import dev.heddle.topology.Wiring;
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

/** Prints a discovered subnet as a wired fabric: the switches, the hosts, and then the links of each switch. */
public final class DiscoveryImport {
    private static final int MAX_DESCRIPTION = 64;

    private final Discovery found;
    private final Map<Discovery.Device, String> names;
    private final LinkRate usual;
    private final ModelText text = new ModelText();

    private DiscoveryImport(Discovery found) {
        this.found = found;
        names = DeviceNames.of(found.devices());
        Map<LinkRate, Long> counts = found.cables().stream()
                .collect(Collectors.groupingBy(Discovery.Cable::rate, LinkedHashMap::new, Collectors.counting()));
        usual = counts.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(DumpReader.UNSTATED_RATE);
    }

    /** The path of the forwarding tables, if given, is written into the model as it is. */
    public static Imported of(Path file, Optional<String> tables) throws IOException {
        Diagnostics diagnostics = new Diagnostics();
        Optional<String> model = Discovery.read(file, diagnostics)
                .flatMap(found -> Site.attempt(() -> new DiscoveryImport(found).print(file, tables, diagnostics)));
        return new Imported(model, diagnostics.sorted());
    }

    private String print(Path file, Optional<String> tables, Diagnostics diagnostics) {
        Place start = found.devices().isEmpty()
                ? new SourceText(file.toString(), "").place(0, 0)
                : found.devices().get(0).place();
        if (found.devices().stream().noneMatch(Discovery.Device::isSwitch)) {
            throw diagnostics.reject(Rule.BAD_DUMP, start, "this dump holds no switch", "");
        }
        text.comment("Imported from " + file.getFileName()
                + ". A dump holds no MTU, buffers, cable lengths or QoS, so those are the defaults.");
        if (found.aggregationNodes() > 0) {
            text.comment("Aggregation nodes are parts of switches, not hosts: " + found.aggregationNodes()
                    + " are left out.");
        }
        text.open("fabric Cluster").line("standard = " + standard());
        tables.ifPresent(path -> text.line("routing = tables(" + new Value.Text(path) + ")"));
        Map<Boolean, List<Discovery.Device>> kinds =
                names.keySet().stream().collect(Collectors.partitioningBy(device -> !device.isSwitch()));
        kinds.values().stream().filter(devices -> !devices.isEmpty()).forEach(devices -> {
            text.gap();
            devices.forEach(this::declare);
        });
        linksBySwitch().forEach(cables -> {
            text.gap();
            cables.forEach(this::link);
        });
        String model = text.close().toString();
        if (model.getBytes(StandardCharsets.UTF_8).length > ModelFiles.MAX_BYTES) {
            throw diagnostics.reject(
                    Rule.LIMIT_EXCEEDED,
                    start,
                    "the model of this dump would be over " + (ModelFiles.MAX_BYTES >> 20) + " MiB",
                    "");
        }
        return model;
    }

    private String standard() {
        int lmc = found.devices().stream().mapToInt(Discovery.Device::lmc).max().orElse(0);
        return "infiniband(" + usual.speed() + (usual.width() == 4 ? "" : ", width = " + usual.width())
                + (lmc == 0 ? "" : ", lmc = " + lmc) + ")";
    }

    private void declare(Discovery.Device device) {
        List<Value.Field> fields = new ArrayList<>();
        if (device.isSwitch() || device.ports() > 1) {
            fields.add(Wiring.PORTS.is(Quantity.of(device.ports())));
        }
        device.guid().ifPresent(guid -> fields.add(Identities.GUID.is(new Value.Text(Identities.format(guid)))));
        device.portGuid()
                .filter(guid -> !device.guid().equals(device.portGuid()))
                .ifPresent(guid -> fields.add(Identities.PORT_GUID.is(new Value.Text(Identities.format(guid)))));
        if (device.lid() > 0 && device.lid() <= Identities.MAX_LID) {
            fields.add(Identities.LID.is(Quantity.of(device.lid())));
        }
        String description = device.description()
                .replaceAll("\\p{Cc}", " ")
                .replaceFirst("(?s)(.{" + MAX_DESCRIPTION + "}).*", "$1");
        fields.add(Identities.DESCRIPTION.is(new Value.Text(description)));
        text.line((device.isSwitch() ? "switch " : "host ") + names.get(device), fields);
    }

    /** A link between switches belongs to the one that comes first. */
    private Collection<List<Discovery.Cable>> linksBySwitch() {
        Map<Discovery.Device, Integer> order = new HashMap<>();
        names.keySet().forEach(device -> order.put(device, order.size()));
        Comparator<Discovery.End> byPlace = Comparator.comparing(
                        (Discovery.End end) -> !end.device().isSwitch())
                .thenComparing(end -> order.getOrDefault(end.device(), 0))
                .thenComparing(Discovery.End::port);
        return found.cables().stream()
                .map(cable -> byPlace.compare(cable.left(), cable.right()) < 0 ? cable : cable.reversed())
                .sorted(Comparator.comparing(Discovery.Cable::left, byPlace))
                .collect(Collectors.groupingBy(cable -> cable.left().device(), LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    private void link(Discovery.Cable cable) {
        List<Value.Field> fields = new ArrayList<>();
        if (cable.rate().speed() != usual.speed()) {
            fields.add(Hardware.SPEED.is(Value.Term.of(cable.rate().speed().name())));
        }
        if (cable.rate().width() != usual.width()) {
            fields.add(Hardware.WIDTH.is(Quantity.of(cable.rate().width())));
        }
        text.line("link " + end(cable.left()) + " -- " + end(cable.right()), fields);
    }

    private String end(Discovery.End end) {
        return names.get(end.device())
                + (end.device().isSwitch() || end.device().ports() > 1 ? ":" + end.port() : "");
    }
}
