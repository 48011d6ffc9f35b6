package dev.heddle.topology.generator;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchDistances;
import dev.heddle.topology.Topology;
import dev.heddle.topology.search.BitParallelBfs;
import dev.heddle.topology.search.CableCostObjective;
import dev.heddle.topology.search.GraphAnnealer;
import dev.heddle.topology.search.GraphSymmetry;
import dev.heddle.topology.search.MetacyclicSearch;
import dev.heddle.topology.search.OrbitGraph;
import dev.heddle.topology.search.PathLengths;
import dev.heddle.topology.search.RandomOrbitGraphs;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.core.source64.SplitMix64;

/**
 * A graph that a search finds: SymSA and, with a floor on local links, SymSA_Local (Kawano, Matsutani, Koibuchi and
 * Amano). Until its orbits are known it is laid as the search's start graph, which has the same nodes and ports.
 */
public record SymmetricGraph(
        int switches,
        int degree,
        int groups,
        double local,
        int iterations,
        long seed,
        int hosts,
        Optional<String> orbits)
        implements RegularTopology {
    /** Mixing the start graph costs so many steps, a few seconds' worth. */
    private static final int MAX_MIXING = 1 << 28;

    /** No routing has a table for more switches, so none asks for the distances of an outline. */
    private static final int MOST_WITHOUT_OUTLINE = 1 << 14;

    static final Parameter<Integer> SWITCHES =
            Parameter.required("switches", QuantityTypes.count(4, Network.MAX_NODES), "Switches in all.");
    static final Parameter<Integer> DEGREE = Parameter.required(
            "degree", QuantityTypes.count(3, Network.MAX_RADIX), "Links from each switch to others.");
    private static final Parameter<Integer> GROUPS = Parameter.of(
            "groups",
            QuantityTypes.count(1, Network.MAX_NODES),
            Quantity.of(1),
            "Runs of consecutive switches, all wired alike. Each makes a rack.");
    private static final Parameter<Double> LOCAL = Parameter.of(
            "local",
            QuantityTypes.real(0, 100, Unit.PERCENT),
            Quantity.of(0, Unit.PERCENT),
            "The least share of links that stay within a group.");
    private static final Parameter<Integer> ITERATIONS = Parameter.of(
            "iterations",
            QuantityTypes.count(0, 1_000_000_000),
            Quantity.of(10_000),
            "The moves that the search tries.");
    static final Parameter<Long> SEED = Parameter.of(
            "seed",
            QuantityTypes.seed(),
            Quantity.of(1),
            "The seed of the graph, which does not follow an experiment's.");
    public static final Parameter<String> ORBITS = Parameter.optional(
            "orbits",
            ValueTypes.TEXT,
            "The graph itself, in place of a search; `generate` writes it. `\"0 5 2, ...\"` links switch 0 of each group to switch 5 of the group 2 further on.");

    static final CatalogEntry<Topology> ENTRY = CatalogEntry.of(
            "symmetric(switches = 256, degree = 8, groups = 16, local = 25%)",
            "A graph with short paths, found by simulated annealing.",
            arguments -> new SymmetricGraph(
                    arguments.get(SWITCHES),
                    arguments.get(DEGREE),
                    arguments.get(GROUPS),
                    arguments.get(LOCAL),
                    arguments.get(ITERATIONS),
                    arguments.get(SEED),
                    arguments.get(LatticeCoordinates.HOSTS),
                    arguments.find(ORBITS)),
            SWITCHES,
            DEGREE,
            GROUPS,
            LOCAL,
            ITERATIONS,
            SEED,
            LatticeCoordinates.HOSTS,
            ORBITS);

    public GraphSymmetry symmetry() {
        BigDecimal perGroup = BigDecimal.valueOf(local)
                .multiply(BigDecimal.valueOf((long) switches * degree))
                .divide(BigDecimal.valueOf(2L * groups), 0, RoundingMode.CEILING);
        return new GraphSymmetry(switches, degree, groups, perGroup.intValue());
    }

    @Override
    public double switchPorts() {
        return (double) switches * (hosts + degree);
    }

    @Override
    public Network build(ProblemSite site) {
        Network.checkSize(switches, (double) switches * hosts, hosts + degree, site);
        checkFeasible(site);
        return lay(graph(site));
    }

    /** Mixing is what takes long. With a floor on local links, or with given orbits, only building shows whether the graph exists. */
    @Override
    public Optional<Network> outline(ProblemSite site) {
        if (switches <= MOST_WITHOUT_OUTLINE || local > 0 || orbits.isPresent()) {
            return Optional.empty();
        }
        Network.checkSize(switches, (double) switches * hosts, hosts + degree, site);
        checkFeasible(site);
        Network.Builder builder = new Network.Builder(switches, switches * hosts, s -> hosts + degree);
        IntStream.range(0, switches * hosts).forEach(host -> builder.attach(host, host / hosts, host % hosts));
        return Optional.of(builder.build());
    }

    private OrbitGraph graph(ProblemSite site) {
        return orbits.isPresent() ? stored(ORBITS.in(site)) : start(new SplitMix64(seed), site);
    }

    public Network lay(OrbitGraph graph) {
        return Links.of(graph).withHosts(hosts);
    }

    /** For a topology that has been built without error. */
    public OrbitGraph search(Optional<CableCostObjective> budget, DoubleConsumer progress) {
        UniformRandomProvider random = new SplitMix64(seed);
        OrbitGraph start = start(random, ProblemSite.root());
        return budget.isPresent()
                ? new GraphAnnealer(start, budget, random).run(iterations, progress)
                : MetacyclicSearch.run(start, iterations, random, progress);
    }

    /** As {@code orbits} takes it. */
    public static String text(OrbitGraph graph) {
        return graph.orbits().stream()
                .map(orbit -> orbit.from() + " " + orbit.to() + " " + orbit.offset())
                .collect(Collectors.joining(", "));
    }

    private void checkFeasible(ProblemSite site) {
        if (degree >= switches) {
            throw DEGREE.in(site)
                    .reject(
                            Rule.NO_SUCH_GRAPH,
                            "a switch cannot have %d neighbours among %d others".formatted(degree, switches - 1),
                            "lower `degree`");
        }
        if (switches % 2 == 1 && degree % 2 == 1) {
            throw DEGREE.in(site)
                    .reject(
                            Rule.NO_SUCH_GRAPH,
                            "%d switches of degree %d have an odd number of link ends".formatted(switches, degree),
                            "make one of the two even");
        }
        if (switches % groups != 0) {
            int fewer = switches - switches % groups;
            throw GROUPS.in(site)
                    .reject(
                            Rule.NO_SUCH_GRAPH,
                            "%d switches do not make %d equal groups".formatted(switches, groups),
                            (fewer == 0 ? "" : fewer + " or ") + (fewer + groups) + " switches would");
        }
        int slots = switches / groups;
        long most = Math.min((long) slots * (slots - 1), (long) slots * degree - (groups == 1 ? 0 : 1)) / 2;
        if (symmetry().localOrbits() > most) {
            throw LOCAL.in(site)
                    .reject(
                            Rule.NO_SUCH_GRAPH,
                            slots <= degree
                                    ? "a switch has %d links, but only %d others in its group"
                                            .formatted(degree, slots - 1)
                                    : "this leaves no link to join the groups",
                            "`local` can be at most "
                                    + Quantity.of(
                                            Math.floor(2000.0 * (double) most / slots / degree) / 10, Unit.PERCENT));
        }
        Network.checkLimit(
                "as the switches of a group times the square of the degree",
                (double) slots * degree * degree,
                MAX_MIXING,
                site);
    }

    private OrbitGraph start(UniformRandomProvider random, ProblemSite site) {
        return RandomOrbitGraphs.draw(symmetry(), random)
                .orElseThrow(() -> LOCAL.in(site)
                        .reject(
                                Rule.NO_SUCH_GRAPH,
                                "no connected graph with so many local links turned up",
                                "lower `local`"));
    }

    private OrbitGraph stored(ProblemSite site) {
        List<OrbitGraph.Orbit> listed = new ArrayList<>();
        for (String orbit : orbits.orElseThrow().split(",", -1)) {
            String[] numbers = orbit.strip().split("\\s+", -1);
            if (numbers.length != 3 || !Stream.of(numbers).allMatch(number -> number.matches("\\d{1,9}"))) {
                throw site.reject(
                        Rule.WRONG_TYPE,
                        "orbit " + (listed.size() + 1) + " is not three whole numbers",
                        "write `\"0 5 2, 1 3 0\"`");
            }
            listed.add(new OrbitGraph.Orbit(
                    Integer.parseInt(numbers[0]), Integer.parseInt(numbers[1]), Integer.parseInt(numbers[2])));
        }
        return OrbitGraph.of(symmetry(), listed)
                .filter(graph -> graph.localOrbits() >= symmetry().localOrbits() && graph.isConnected())
                .orElseThrow(() -> site.reject(
                        Rule.NO_SUCH_GRAPH,
                        "these orbits make no simple connected graph of this size, degree and locality",
                        "remove `orbits` to search again"));
    }

    @Override
    public SwitchDistances distances(Network network) {
        PathLengths lengths = new BitParallelBfs(graph(ProblemSite.root())).read();
        return new SwitchDistances(lengths.diameter(), lengths.mean(symmetry()));
    }

    @Override
    public OptionalInt naturalRacks() {
        return OptionalInt.of(groups);
    }
}
