package dev.heddle.interop.ibnetdiscover;

import dev.heddle.topology.NodeIdentities;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Names for a model, made from descriptions: {@code MF0;leaf-04:MQM9701/U1} becomes {@code leaf_04}. */
final class DeviceNames {
    private static final Set<String> TAKEN = Set.of("true", "false", "hosts", "switches");

    /** The second group is the slot and chip of a director switch, as in {@code MF0;core:MCS8500/L01/U1}. */
    private static final Pattern MANAGED_SWITCH = Pattern.compile("^MF\\d;([^:]+):(?:[^/]*(/[^/]+/.+)|.*)");

    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final int SHORT_GUID = 6;
    private static final int PADDED = 20;

    private DeviceNames() {}

    /** Each device has the first of its candidates that no other wants. In the order of the names, numbers by value. */
    static Map<DiscoveredFabric.Device, String> of(List<DiscoveredFabric.Device> devices) {
        Map<DiscoveredFabric.Device, List<String>> candidates = new LinkedHashMap<>();
        Set<String> described =
                devices.stream().flatMap(device -> described(device).stream()).collect(Collectors.toSet());
        devices.forEach(device -> candidates.put(device, candidates(device, described)));
        Map<String, Long> wanted = candidates.values().stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
        Set<String> used = new HashSet<>(wanted.keySet());
        SortedMap<String, Map.Entry<DiscoveredFabric.Device, String>> sorted = new TreeMap<>();
        candidates.forEach((device, names) -> {
            String name = names.stream()
                    .filter(candidate -> wanted.getOrDefault(candidate, 0L) == 1 && !TAKEN.contains(candidate))
                    .findFirst()
                    .orElseGet(() -> IntStream.iterate(device.place().line(), i -> i + 1)
                            .mapToObj(i -> kind(device) + "_" + i)
                            .filter(used::add)
                            .findFirst()
                            .orElseThrow());
            sorted.put(sortKey(name), Map.entry(device, name));
        });
        Map<DiscoveredFabric.Device, String> named = new LinkedHashMap<>();
        sorted.values().forEach(entry -> named.put(entry.getKey(), entry.getValue()));
        return named;
    }

    /** Orders numbers by their value. */
    static String sortKey(String name) {
        return DIGITS.matcher(name)
                        .replaceAll(number ->
                                "0".repeat(Math.max(0, PADDED - number.group().length())) + number.group())
                + " " + name;
    }

    private static String kind(DiscoveredFabric.Device device) {
        return device.isSwitch() ? "switch" : "host";
    }

    private static List<String> described(DiscoveredFabric.Device device) {
        return spellings(device.description(), device.isSwitch()).stream()
                .map(name -> Character.isDigit(name.charAt(0)) ? kind(device) + "_" + name : name)
                .toList();
    }

    /** A name with a port's number must not take away one that comes from another's description. */
    private static List<String> candidates(DiscoveredFabric.Device device, Set<String> described) {
        List<String> names = new ArrayList<>(described(device));
        String stem = names.isEmpty() ? kind(device) : names.get(names.size() - 1);
        if (!names.isEmpty() && device.port() > 0 && !described.contains(stem + "_" + device.port())) {
            names.add(stem + "_" + device.port());
        }
        device.identity().map(NodeIdentities::format).ifPresent(guid -> {
            names.add(stem + "_" + guid.substring(guid.length() - SHORT_GUID));
            names.add(stem + "_" + guid.substring(2));
        });
        return names;
    }

    /** As identifiers: a host's machine name, and then the whole. None for a description that says nothing. */
    static List<String> spellings(String description, boolean isSwitch) {
        String own = MANAGED_SWITCH.matcher(description).replaceFirst("$1$2");
        return Stream.of(isSwitch ? own : own.split(" ", 2)[0], own)
                .filter(any -> !NodeIdentities.isFactoryDefault(description))
                .map(text -> text.replaceAll("[^A-Za-z0-9]+", "_").replaceAll("^_|_$", ""))
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }
}
