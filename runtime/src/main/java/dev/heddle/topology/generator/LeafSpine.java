package dev.heddle.topology.generator;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Endpoints;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeNames;
import dev.heddle.topology.Topology;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * The usual cluster: a folded Clos network of equal switches, in which port r of every host goes to a leaf of rail r.
 *
 * <p>Hosts fill a group of leaves, one of each rail, before the next group begins. With two tiers, every leaf reaches
 * every spine. With three, each <em>pod</em> of {@code ports / 2} leaves has its own spines, and the spines that have the
 * same place in their pods share a <em>plane</em> of cores. Switches are numbered from the leaves up, and down ports come
 * first. Parallel links take consecutive ports.
 *
 * @param uplinks of each leaf
 */
public record LeafSpine(int hosts, int ports, int rails, int uplinks) implements Topology {
    public static final String NODE = "node";
    public static final String LEAF = "leaf";
    public static final String SPINE = "spine";
    public static final String CORE = "core";

    private static final Parameter<Integer> HOSTS =
            Parameter.required("hosts", QuantityTypes.count(1, Network.MAX_NODES), "The machines.");
    private static final Parameter<Integer> PORTS =
            Parameter.required("ports", QuantityTypes.count(2, Network.MAX_RADIX), "The ports of each switch.");
    private static final Parameter<Integer> RAILS = Parameter.of(
            "rails",
            QuantityTypes.count(1, 64),
            Quantity.of(1),
            "The endpoints of each host. Port r of every host goes to a leaf of rail r.");
    private static final Parameter<Quantity> OVERSUBSCRIPTION = Parameter.of(
            "oversubscription",
            QuantityTypes.quantity(QuantityTypes.Bounds.real(0.01, 1000, Unit.NONE)),
            Quantity.of(1),
            "A leaf has `ports / (1 + oversubscription)` uplinks, rounded down, and the rest for hosts.");

    /** Lets a ratio such as {@code 5 / 3}, which has no exact decimal form, divide the ports evenly. */
    private static final double ROUNDING = 1e-9;

    static final CatalogEntry<Topology> ENTRY = CatalogEntry.of(
            "leaf_spine(hosts = 128, ports = 64, rails = 8)",
            "A cluster of the arrays `node`, `leaf`, `spine` and, if two tiers cannot hold it, `core`. There are as few spines as take every leaf's uplinks in equal numbers.",
            arguments -> new LeafSpine(
                    arguments.get(HOSTS), arguments.get(PORTS), arguments.get(RAILS), (int) (arguments.get(PORTS)
                                    / (1
                                            + arguments
                                                    .get(OVERSUBSCRIPTION)
                                                    .base()
                                                    .doubleValue())
                            + ROUNDING)),
            HOSTS,
            PORTS,
            RAILS,
            OVERSUBSCRIPTION);

    public int hostsPerLeaf() {
        return ports - uplinks;
    }

    public int leaves() {
        return rails * ((hosts - 1) / hostsPerLeaf() + 1);
    }

    public int leafOf(int endpoint) {
        return endpoint / rails / hostsPerLeaf() * rails + endpoint % rails;
    }

    /** Two tiers are one pod. */
    public int leavesPerPod() {
        return leaves() <= ports ? leaves() : ports / 2;
    }

    public int pods() {
        return (leaves() - 1) / leavesPerPod() + 1;
    }

    /** Of each spine; they are its last ports. */
    public int spineUplinks() {
        return pods() == 1 ? 0 : ports / 2;
    }

    /** The links between a leaf and each spine of its pod. */
    public int linksPerSpine() {
        return largestDivisor(uplinks, (ports - spineUplinks()) / leavesPerPod());
    }

    public int spinesPerPod() {
        return uplinks / linksPerSpine();
    }

    /** With three tiers, the links between a spine and each core of its plane. */
    public int linksPerCore() {
        return largestDivisor(spineUplinks(), ports / pods());
    }

    private static int largestDivisor(int number, int most) {
        return IntStream.rangeClosed(1, most)
                .filter(divisor -> number % divisor == 0)
                .max()
                .orElse(1);
    }

    @Override
    public double switchPorts() {
        return (double) hosts * rails + 2.0 * leaves() * (uplinks + (pods() == 1 ? 0 : uplinks));
    }

    @Override
    public Network build(ProblemSite site) {
        checkFit(site);
        int leaves = leaves();
        int spines = pods() * spinesPerPod();
        int cores = spinesPerPod() * (spineUplinks() / linksPerCore());
        Network.checkSize((double) leaves + spines + cores, hosts, ports, site);
        NodeNames switches = new NodeNames("switch");
        switches.declare(LEAF, List.of(leaves));
        switches.declare(SPINE, List.of(spines));
        if (cores > 0) {
            switches.declare(CORE, List.of(cores));
        }
        NodeNames machines = new NodeNames("host");
        machines.declare(NODE, List.of(hosts));
        Network.Builder builder = new Network.Builder(
                switches, new Endpoints(machines, host -> IntStream.rangeClosed(1, rails)), s -> ports);
        for (int endpoint = 0; endpoint < hosts * rails; endpoint++) {
            builder.attach(endpoint, leafOf(endpoint), endpoint / rails % hostsPerLeaf());
        }
        linkLeaves(builder);
        linkSpines(builder, leaves + spines);
        return builder.build();
    }

    private void checkFit(ProblemSite site) {
        if (uplinks == 0) {
            throw OVERSUBSCRIPTION
                    .in(site)
                    .reject(
                            Rule.OUT_OF_RANGE,
                            "this leaves none of a leaf's %d ports for an uplink".formatted(ports),
                            "`oversubscription` can be at most " + (ports - 1));
        }
        Network.checkLimit("endpoints", (double) hosts * rails, Network.MAX_NODES, site);
        if (pods() > ports) {
            throw HOSTS.in(site)
                    .reject(
                            Rule.OUT_OF_RANGE,
                            String.format(
                                    Locale.ROOT,
                                    "these hosts need %,d leaves, but three tiers of switches with %d ports join at most %,d",
                                    leaves(),
                                    ports,
                                    ports * (ports / 2)),
                            "take switches with more ports, or raise `oversubscription`");
        }
    }

    private void linkLeaves(Network.Builder builder) {
        int parallel = linksPerSpine();
        int spinesPerPod = spinesPerPod();
        for (int leaf = 0; leaf < leaves(); leaf++) {
            int firstSpine = leaves() + leaf / leavesPerPod() * spinesPerPod;
            for (int up = 0; up < uplinks; up++) {
                builder.link(
                        builder.port(leaf, hostsPerLeaf() + up),
                        builder.port(firstSpine + up / parallel, leaf % leavesPerPod() * parallel + up % parallel),
                        0);
            }
        }
    }

    private void linkSpines(Network.Builder builder, int firstCore) {
        int parallel = linksPerCore();
        int spinesPerPod = spinesPerPod();
        int ups = spineUplinks();
        for (int spine = 0; spine < pods() * spinesPerPod; spine++) {
            int plane = firstCore + spine % spinesPerPod * (ups / parallel);
            for (int up = 0; up < ups; up++) {
                builder.link(
                        builder.port(leaves() + spine, ports - ups + up),
                        builder.port(plane + up / parallel, spine / spinesPerPod * parallel + up % parallel),
                        0);
            }
        }
    }
}
