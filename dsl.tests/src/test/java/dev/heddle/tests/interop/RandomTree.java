package dev.heddle.tests.interop;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A random fabric that is a fat tree or nearly one, with random GUIDs and the files that name some of them. */
final class RandomTree {
    /** By the key of OpenSM that names each. */
    final Map<String, String> guidFiles = new TreeMap<>();

    private final Random random;
    private final Map<String, String> guids = new LinkedHashMap<>();
    private final List<String> links = new ArrayList<>();

    /** The first host hangs on port 1 of the first switch. */
    RandomTree(Random random) {
        this.random = random;
        List<String> leaves = nodes("leaf", 1 + random.nextInt(2) + random.nextInt(4));
        List<String> spines = nodes("spine", 1 + random.nextInt(3));
        List<String> cores = nodes("core", random.nextInt(4) == 0 ? 1 + random.nextInt(2) : 0);
        List<String> hosts = new ArrayList<>();
        for (String leaf : leaves) {
            int count = hosts.isEmpty() || random.nextInt(12) > 0 ? 1 + random.nextInt(3) : 0;
            nodes("on_" + leaf + "_", count).forEach(host -> {
                hosts.add(host);
                link(host, leaf);
            });
        }
        int parallel = 1 + random.nextInt(2);
        join(leaves, spines, parallel);
        join(spines, cores, parallel);
        List<String> strays = nodes("on_spine", random.nextInt(5) == 0 ? 1 : 0);
        strays.forEach(host -> link(host, spines.get(0)));
        switch (random.nextInt(10)) {
            case 0 -> link(leaves.get(0), leaves.get(0));
            case 1 -> link(spines.get(0), spines.get(spines.size() - 1));
            case 2 -> link(leaves.get(0), leaves.get(leaves.size() - 1));
            case 3, 4 -> link(leaves.get(random.nextInt(leaves.size())), spines.get(random.nextInt(spines.size())));
            default -> {}
        }
        List<String> top = cores.isEmpty() ? spines : cores;
        sometimes(
                3,
                "root_guid_file",
                List.of(top, top, top, spines.subList(0, 1), leaves.subList(0, 1), hosts)
                        .get(random.nextInt(6)));
        sometimes(8, "cn_guid_file", hosts.subList(0, 1 + random.nextInt(hosts.size())));
        sometimes(strays.isEmpty() ? 10 : 2, "io_guid_file", strays.isEmpty() ? hosts.subList(0, 1) : strays);
    }

    private List<String> nodes(String name, int count) {
        List<String> names = IntStream.range(0, count).mapToObj(i -> name + i).toList();
        names.forEach(node -> guids.put(node, "0x%016x".formatted(random.nextLong() >>> 8)));
        return names;
    }

    /** Cables go missing now and then, but not those that keep the fabric in one piece. */
    private void join(List<String> lower, List<String> upper, int parallel) {
        for (String from : lower) {
            for (String to : upper) {
                boolean needed = from.equals(lower.get(0)) || to.equals(upper.get(0));
                IntStream.range(0, parallel)
                        .filter(i -> (needed && i == 0) || random.nextInt(16) > 0)
                        .forEach(i -> link(from, to));
            }
        }
    }

    private void link(String one, String other) {
        links.add("  link " + one + " -- " + other + "\n");
    }

    private void sometimes(int oneIn, String key, List<String> nodes) {
        if (random.nextInt(oneIn) == 0) {
            guidFiles.put(
                    key,
                    nodes.stream()
                            .map(node -> guids.get(node) + " # " + node + "\n")
                            .collect(Collectors.joining()));
        }
    }

    String model() {
        return guids.entrySet().stream()
                .map(node -> "  %s %s { guid = \"%s\" }\n"
                        .formatted(node.getKey().startsWith("on_") ? "host" : "switch", node.getKey(), node.getValue()))
                .collect(Collectors.joining(
                        "", "fabric F {\n  standard = infiniband(EDR)\n", String.join("", links) + "}\n"));
    }
}
