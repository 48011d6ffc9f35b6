package dev.heddle.topology.generator;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueType;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Network;
import dev.heddle.topology.Topology;

/**
 * Groups of leaves and spines, with the global links on the spines (Shpiner and others, 2017). A group's leaves come
 * before its spines. A leaf's ports are its hosts and then the spines; a spine's are the leaves and then its global
 * links. A group's global link j sits on spine {@code j / globalLinks}, and they lead to the other groups in turn.
 *
 * @param globalLatency in ticks; 0 leaves it to the fabric
 */
public record DragonflyPlus(int hostsPerLeaf, int leaves, int spines, int globalLinks, int groups, int globalLatency)
        implements GroupedTopology {
    private static final ValueType<Integer> PORTS = QuantityTypes.count(1, Network.MAX_RADIX);
    private static final Parameter<Integer> HOSTS = Parameter.required("hosts", PORTS, "Hosts on each leaf.");
    private static final Parameter<Integer> LEAVES =
            Parameter.optional("leaves", PORTS, "Leaves in a group; `hosts` if left out.");
    private static final Parameter<Integer> SPINES =
            Parameter.optional("spines", PORTS, "Spines in a group; `hosts` if left out.");
    private static final Parameter<Integer> GLOBAL_LINKS =
            Parameter.optional("global_links", PORTS, "Global ports of each spine; `hosts` if left out.");

    static final CatalogEntry<Topology> ENTRY = CatalogEntry.of(
            "dragonfly_plus(hosts = 4, groups = 5)",
            "Groups that are each a two-level tree, with as many links between any two groups as the spines' global ports allow.",
            DragonflyPlus::of,
            HOSTS,
            LEAVES,
            SPINES,
            GLOBAL_LINKS,
            Dragonfly.GROUPS,
            Dragonfly.GLOBAL_LATENCY);

    private static DragonflyPlus of(Settings arguments) {
        int hosts = arguments.get(HOSTS);
        int spines = arguments.find(SPINES).orElse(hosts);
        int globalLinks = arguments.find(GLOBAL_LINKS).orElse(hosts);
        return new DragonflyPlus(
                hosts,
                arguments.find(LEAVES).orElse(hosts),
                spines,
                globalLinks,
                arguments.find(Dragonfly.GROUPS).orElse(spines * globalLinks + 1),
                arguments.find(Dragonfly.GLOBAL_LATENCY).orElse(0));
    }

    public int groupSize() {
        return leaves + spines;
    }

    @Override
    public int hostsPerGroup() {
        return hostsPerLeaf * leaves;
    }

    public int linksBetweenGroups() {
        return spines * globalLinks / (groups - 1);
    }

    /** Which of a group's global links is a given one of those to another group. */
    public int globalLink(int group, int otherGroup, int parallel) {
        return parallel * (groups - 1) + Dragonfly.rankAmongOthers(group, otherGroup);
    }

    @Override
    public double switchPorts() {
        return groups * ((double) leaves * (hostsPerLeaf + spines) + (double) spines * (leaves + globalLinks));
    }

    @Override
    public Network build(ProblemSite site) {
        Network.checkSize(
                (double) groups * groupSize(),
                (double) groups * hostsPerGroup(),
                Math.max(hostsPerLeaf + spines, leaves + globalLinks),
                site);
        Dragonfly.requireGlobalPorts(groups, spines * globalLinks, "raise `spines` or `global_links`", site);
        Network.Builder builder = new Network.Builder(
                groups * groupSize(),
                groups * hostsPerGroup(),
                s -> s % groupSize() < leaves ? hostsPerLeaf + spines : leaves + globalLinks);
        for (int host = 0; host < groups * hostsPerGroup(); host++) {
            builder.attach(
                    host,
                    host / hostsPerGroup() * groupSize() + host % hostsPerGroup() / hostsPerLeaf,
                    host % hostsPerLeaf);
        }
        for (int group = 0; group < groups; group++) {
            int first = group * groupSize();
            for (int leaf = 0; leaf < leaves; leaf++) {
                for (int spine = 0; spine < spines; spine++) {
                    builder.link(
                            builder.port(first + leaf, hostsPerLeaf + spine),
                            builder.port(first + leaves + spine, leaf),
                            0);
                }
            }
            for (int other = 0; other < group; other++) {
                for (int i = 0; i < linksBetweenGroups(); i++) {
                    builder.link(
                            globalPort(builder, group, other, i), globalPort(builder, other, group, i), globalLatency);
                }
            }
        }
        return builder.build();
    }

    private int globalPort(Network.Builder builder, int group, int otherGroup, int parallel) {
        int link = globalLink(group, otherGroup, parallel);
        return builder.port(group * groupSize() + leaves + link / globalLinks, leaves + link % globalLinks);
    }
}
