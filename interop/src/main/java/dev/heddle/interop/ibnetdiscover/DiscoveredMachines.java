package dev.heddle.interop.ibnetdiscover;

import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.rule.Plural;
import dev.heddle.rule.Rule;
import dev.heddle.topology.NodeIdentities;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The adapters of a dump, gathered into machines by the first word of their description.
 *
 * <p>A machine's ports follow the order of its adapters' names, such as {@code mlx5_0} and {@code mlx5_4}. Where it lacks an
 * adapter that most machines with such names have, that port stays free, so that a rail has one number throughout.
 */
final class DiscoveredMachines {
    /** Of machines, told apart by their adapters, against which each machine is compared. */
    private static final int MOST_KINDS = 64;

    private final Map<DiscoveredFabric.Device, List<DiscoveredFabric.Device>> machineOf = new HashMap<>();
    private final Map<DiscoveredFabric.Device, Integer> portOf = new HashMap<>();

    /** Each of the devices that is not among those gathered stands alone. */
    DiscoveredMachines(List<DiscoveredFabric.Device> gathered) {
        Collection<List<DiscoveredFabric.Device>> machines = gathered.stream()
                .filter(device -> !device.isSwitch() && !NodeIdentities.isFactoryDefault(device.description()))
                .sorted(Comparator.comparing((DiscoveredFabric.Device device) -> DeviceNames.sortKey(device.adapter()))
                        .thenComparing(device -> device.identity().orElse(0L), Long::compareUnsigned))
                .collect(
                        Collectors.groupingBy(DiscoveredMachines::machineName, LinkedHashMap::new, Collectors.toList()))
                .values();
        Map<List<String>, Long> counts = machines.stream()
                .collect(
                        Collectors.groupingBy(DiscoveredMachines::adapters, LinkedHashMap::new, Collectors.counting()));
        List<List<String>> usualFirst = counts.entrySet().stream()
                .sorted(Map.Entry.<List<String>, Long>comparingByValue()
                        .reversed()
                        .thenComparing(kind -> -kind.getKey().size()))
                .map(Map.Entry::getKey)
                .limit(MOST_KINDS)
                .toList();
        machines.stream().filter(machine -> machine.size() > 1).forEach(machine -> number(machine, usualFirst));
    }

    private static String machineName(DiscoveredFabric.Device device) {
        return device.description().strip().split("\\s", 2)[0];
    }

    private static List<String> adapters(List<DiscoveredFabric.Device> machine) {
        return machine.stream().map(DiscoveredFabric.Device::adapter).toList();
    }

    private static boolean hasTwins(List<DiscoveredFabric.Device> machine) {
        return Set.copyOf(adapters(machine)).size() < machine.size();
    }

    private void number(List<DiscoveredFabric.Device> machine, List<List<String>> usualFirst) {
        List<String> own = adapters(machine);
        List<String> rails = usualFirst.stream()
                .filter(kind -> kind.containsAll(own))
                .findFirst()
                .orElse(own);
        boolean byPosition = hasTwins(machine);
        for (int i = 0; i < machine.size(); i++) {
            machineOf.put(machine.get(i), machine);
            portOf.put(machine.get(i), 1 + (byPosition ? i : rails.indexOf(own.get(i))));
        }
    }

    /** The device and the others of its machine, in the order of their ports. */
    List<DiscoveredFabric.Device> with(DiscoveredFabric.Device device) {
        return machineOf.getOrDefault(device, List.of(device));
    }

    /** The first adapter of the device's machine, which stands for it. */
    DiscoveredFabric.Device first(DiscoveredFabric.Device device) {
        return with(device).get(0);
    }

    /** The machine's port, if it has several adapters. */
    Optional<Integer> port(DiscoveredFabric.Device device) {
        return Optional.ofNullable(portOf.get(device));
    }

    /** Warns of the adapters whose descriptions leave their machine in doubt. */
    void reportDoubts(List<DiscoveredFabric.Device> devices, Diagnostics diagnostics) {
        List<DiscoveredFabric.Device> unnamed = devices.stream()
                .filter(device -> !device.isSwitch() && NodeIdentities.isFactoryDefault(device.description()))
                .toList();
        if (!unnamed.isEmpty()) {
            diagnostics.report(
                    Rule.IMPORT_CAVEAT,
                    unnamed.get(0).place(),
                    "the description names no machine for %s, so each is a host of its own"
                            .formatted(Plural.of(unnamed.size(), "adapter")),
                    "set the node descriptions on those machines, as `rdma-ndd` does, and dump the subnet again");
        }
        devices.stream()
                .filter(device -> first(device).equals(device) && hasTwins(with(device)))
                .forEach(device -> diagnostics.report(
                        Rule.IMPORT_CAVEAT,
                        device.place(),
                        "adapters of `%s` have the same description, so their GUIDs order its ports"
                                .formatted(machineName(device)),
                        "if these are several machines of one name, rename them"));
    }
}
