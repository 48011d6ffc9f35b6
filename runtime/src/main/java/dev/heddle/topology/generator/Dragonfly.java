package dev.heddle.topology.generator;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueType;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.LinkLatency;
import dev.heddle.topology.Network;
import dev.heddle.topology.Topology;

/**
 * Fully connected groups, with one global link between any two (Kim, Dally, Scott and Abts, 2008). A switch's ports
 * are its hosts, its group, then its global links. A group's global link j sits on its switch {@code j / globalLinks}
 * and leads to the j-th other group.
 *
 * @param globalLatency in ticks; 0 leaves it to the fabric
 */
public record Dragonfly(int hostsPerSwitch, int groupSize, int globalLinks, int groups, int globalLatency)
        implements GroupedTopology {
    private static final ValueType<Integer> PORTS = QuantityTypes.count(1, Network.MAX_RADIX);
    private static final Parameter<Integer> HOSTS = Parameter.required("hosts", PORTS, "Hosts on each switch.");
    private static final Parameter<Integer> GROUP_SIZE =
            Parameter.optional("group_size", PORTS, "Switches in a group; twice `hosts` if left out.");
    private static final Parameter<Integer> GLOBAL_LINKS =
            Parameter.optional("global_links", PORTS, "Global ports of each switch; `hosts` if left out.");
    static final Parameter<Integer> GROUPS = Parameter.optional(
            "groups",
            QuantityTypes.count(2, Network.MAX_NODES),
            "Groups; as many as the global ports allow if left out.");
    static final Parameter<Integer> GLOBAL_LATENCY = Parameter.optional(
            "global_latency",
            LinkLatency.TYPE,
            "Latency of the links between groups; that of the other links if left out.");

    static final CatalogEntry<Topology> ENTRY = CatalogEntry.of(
            "dragonfly(hosts = 2, global_latency = 100 cycles)",
            "Fully connected groups with one link between any two groups.",
            Dragonfly::of,
            HOSTS,
            GROUP_SIZE,
            GLOBAL_LINKS,
            GROUPS,
            GLOBAL_LATENCY);

    private static Dragonfly of(Settings arguments) {
        int hosts = arguments.get(HOSTS);
        int groupSize = arguments.find(GROUP_SIZE).orElse(2 * hosts);
        int globalLinks = arguments.find(GLOBAL_LINKS).orElse(hosts);
        return new Dragonfly(
                hosts,
                groupSize,
                globalLinks,
                arguments.find(GROUPS).orElse(groupSize * globalLinks + 1),
                arguments.find(GLOBAL_LATENCY).orElse(0));
    }

    @Override
    public int hostsPerGroup() {
        return hostsPerSwitch * groupSize;
    }

    public int firstGlobalPort() {
        return hostsPerSwitch + groupSize - 1;
    }

    /** The local port between two switches of one group, given by their places in it. */
    public int portWithinGroup(int from, int to) {
        return hostsPerSwitch + rankAmongOthers(from, to);
    }

    /** Where {@code other} comes when {@code self} is left out of the count: a group's link to another group. */
    public static int rankAmongOthers(int self, int other) {
        return other < self ? other : other - 1;
    }

    @Override
    public double switchPorts() {
        return (double) groups * groupSize * (firstGlobalPort() + globalLinks);
    }

    @Override
    public Network build(ProblemSite site) {
        int radix = firstGlobalPort() + globalLinks;
        Network.checkSize((double) groups * groupSize, (double) groups * hostsPerGroup(), radix, site);
        requireGlobalPorts(groups, groupSize * globalLinks, "raise `group_size` or `global_links`", site);
        Network.Builder builder = new Network.Builder(groups * groupSize, groups * hostsPerGroup(), s -> radix);
        for (int host = 0; host < groups * hostsPerGroup(); host++) {
            builder.attach(host, host / hostsPerSwitch, host % hostsPerSwitch);
        }
        for (int group = 0; group < groups; group++) {
            int first = group * groupSize;
            for (int a = 0; a < groupSize; a++) {
                for (int b = 0; b < a; b++) {
                    builder.link(
                            builder.port(first + a, portWithinGroup(a, b)),
                            builder.port(first + b, portWithinGroup(b, a)),
                            0);
                }
            }
            for (int other = 0; other < group; other++) {
                builder.link(globalPort(builder, group, other), globalPort(builder, other, group), globalLatency);
            }
        }
        return builder.build();
    }

    static void requireGlobalPorts(int groups, int ports, String hint, ProblemSite site) {
        if (groups > ports + 1) {
            throw GROUPS.in(site)
                    .reject(
                            Rule.OUT_OF_RANGE,
                            "%d groups need %d global ports each, but have %d".formatted(groups, groups - 1, ports),
                            hint);
        }
    }

    private int globalPort(Network.Builder builder, int group, int otherGroup) {
        int link = rankAmongOthers(group, otherGroup);
        return builder.port(group * groupSize + link / globalLinks, firstGlobalPort() + link % globalLinks);
    }
}
