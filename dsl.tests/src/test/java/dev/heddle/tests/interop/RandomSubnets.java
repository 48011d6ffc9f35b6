package dev.heddle.tests.interop;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded fabrics with random GUIDs and port numbers, of the kinds on which OpenSM's engines differ. */
final class RandomSubnets {
    /** The top switches, as a model lists them. */
    final List<String> roots;

    private final Random random;
    private final List<String> nodes = new ArrayList<>();
    private final List<String> links = new ArrayList<>();

    /**
     * In turn: a whole tree, a tree with links missing, one with stray cables too, and a random graph. No cable joins two
     * leaves of a tree, since ftree's tables then differ from run to run.
     */
    RandomSubnets(int seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        roots = seed % 4 == 3 ? graph() : tree(seed % 4);
        Collections.shuffle(links, random);
    }

    private List<String> tree(int damage) {
        int pods = 1 + random.nextInt(3);
        int leavesOfPod = 2 + random.nextInt(pods == 1 ? 22 : 3);
        int spinesOfPod = 1 + random.nextInt(4);
        int parallel = 1 + random.nextInt(2);
        List<String> cores = switches(pods == 1 ? 0 : spinesOfPod * (1 + random.nextInt(2)));
        List<String> spines = List.of();
        for (int pod = 0; pod < pods; pod++) {
            spines = switches(spinesOfPod);
            List<String> leaves = switches(leavesOfPod);
            for (int i = 0; i < leaves.size(); i++) {
                hosts(leaves.get(i), i > 1 && damage > 0 ? random.nextInt(5) : 1 + random.nextInt(4));
            }
            join(leaves, spines, parallel, damage);
            for (int plane = 0; plane < spinesOfPod; plane++) {
                int width = cores.size() / spinesOfPod;
                join(
                        spines.subList(plane, plane + 1),
                        cores.subList(plane * width, (plane + 1) * width),
                        parallel,
                        damage);
            }
            for (int i = 0; damage == 2 && i < 2; i++) {
                link(any(spines), any(random.nextBoolean() ? spines : leaves));
            }
        }
        return cores.isEmpty() ? spines : cores;
    }

    /** The first of either side keeps a cable to all of the other, so that the fabric stays in one piece. */
    private void join(List<String> lower, List<String> upper, int parallel, int damage) {
        for (String from : lower) {
            for (String to : upper) {
                for (int cable = 0; cable < parallel; cable++) {
                    boolean needed = cable == 0 && (from.equals(lower.get(0)) || to.equals(upper.get(0)));
                    if (needed || damage == 0 || random.nextInt(6) > 0) {
                        link(from, to);
                    }
                }
            }
        }
    }

    private List<String> graph() {
        List<String> switches = switches(4 + random.nextInt(20));
        for (int i = 0; i < switches.size(); i++) {
            hosts(switches.get(i), (i < 2 ? 1 : 0) + random.nextInt(4));
            link(switches.get(i), any(switches.subList(0, Math.max(1, i))));
            link(switches.get(i), any(switches));
        }
        return switches.subList(0, 1 + random.nextInt(2));
    }

    private String any(List<String> names) {
        return names.get(random.nextInt(names.size()));
    }

    private List<String> switches(int count) {
        return Stream.generate(() -> declare("switch")).limit(count).toList();
    }

    private void hosts(String leaf, int count) {
        IntStream.range(0, count).forEach(i -> link(declare("host"), leaf));
    }

    private String declare(String kind) {
        String name = kind + nodes.size();
        nodes.add("  %s %s { guid = \"0x%016x\" }\n".formatted(kind, name, random.nextLong() >>> 8));
        return name;
    }

    private void link(String one, String other) {
        links.add("  link " + one + " -- " + other + "\n");
    }

    /** Whether it stays in one piece without some link. */
    boolean hasCycle() {
        return links.size() >= nodes.size();
    }

    String model(int lmc) {
        return "fabric F {\n  standard = infiniband(EDR, lmc = " + lmc + ")\n" + String.join("", nodes)
                + String.join("", links) + "}\n";
    }
}
