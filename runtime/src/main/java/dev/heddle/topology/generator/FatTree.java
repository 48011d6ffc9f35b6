package dev.heddle.topology.generator;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Network;
import dev.heddle.topology.Topology;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A k-ary n-tree (Petrini and Vanneschi, 1997) whose top switches may have another number of down ports. Switches are
 * numbered tier by tier from the leaves, which are tier 0. Down ports come first, then {@code arity} up ports.
 */
public record FatTree(int arity, int levels, int pods) implements Topology {
    private static final Parameter<Integer> ARITY = Parameter.required(
            "arity",
            QuantityTypes.count(2, Network.MAX_RADIX / 2),
            "Down ports, and up ports, of each switch below the top.");
    private static final Parameter<Integer> LEVELS =
            Parameter.required("levels", QuantityTypes.count(1, 20), "Tiers of switches.");
    private static final Parameter<Integer> PODS = Parameter.optional(
            "pods",
            QuantityTypes.count(2, Network.MAX_RADIX),
            "The number of subtrees below the top tier, which is `arity` if left out. With twice `arity`, the top switches have as many ports as the others.");

    static final CatalogEntry<Topology> ENTRY = CatalogEntry.of(
            "fat_tree(arity = 4, levels = 3)",
            "A k-ary n-tree with full bisection. Switches are numbered from the leaves up.",
            arguments -> new FatTree(
                    arguments.get(ARITY),
                    arguments.get(LEVELS),
                    arguments.find(PODS).orElse(arguments.get(ARITY))),
            ARITY,
            LEVELS,
            PODS);

    /** The hosts behind each down port of a tier; also the switches of that tier that share all their hosts. */
    public int span(int tier) {
        return (int) Math.pow(arity, tier);
    }

    /** The switches in each tier below the top. */
    public int tierSize() {
        return levels == 1 ? 1 : pods * span(levels - 2);
    }

    public int tier(int switchId) {
        return Math.min(switchId / tierSize(), levels - 1);
    }

    @Override
    public double switchPorts() {
        return Math.pow(arity, levels - 1.0) * pods * (2 * levels - 1);
    }

    @Override
    public Network build(ProblemSite site) {
        double tops = Math.pow(arity, levels - 1.0);
        Network.checkSize(tops + tops * pods / arity * (levels - 1), tops * pods, Math.max(2 * arity, pods), site);
        int belowTop = (levels - 1) * tierSize();
        int hosts = (int) (tops * pods);
        Network.Builder builder =
                new Network.Builder(belowTop + (int) tops, hosts, s -> s < belowTop ? 2 * arity : pods);
        for (int host = 0; host < hosts; host++) {
            int perLeaf = downPorts(0);
            builder.attach(host, host / perLeaf, host % perLeaf);
        }
        for (int s = 0; s < belowTop; s++) {
            int tier = tier(s);
            int span = span(tier);
            int subtree = s % tierSize() / span;
            int siblings = downPorts(tier + 1);
            int firstParent = (tier + 1) * tierSize() + subtree / siblings * span * arity + s % tierSize() % span;
            for (int up = 0; up < arity; up++) {
                builder.link(builder.port(s, arity + up), builder.port(firstParent + up * span, subtree % siblings), 0);
            }
        }
        return builder.build();
    }

    public int downPorts(int tier) {
        return tier == levels - 1 ? pods : arity;
    }

    @Override
    public List<Integer> hostDigits(Network network) {
        return IntStream.range(0, levels).mapToObj(this::downPorts).toList();
    }
}
