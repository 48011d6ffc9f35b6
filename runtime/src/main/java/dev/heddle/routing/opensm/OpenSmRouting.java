package dev.heddle.routing.opensm;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.DestinationTable;
import dev.heddle.routing.Hop;
import dev.heddle.routing.RecomputableRouting;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeIdentities;
import dev.heddle.topology.NodeNames;
import dev.heddle.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Forwarding by the tables that OpenSM would compute. They are made when first used. Safe across threads. */
public final class OpenSmRouting implements RecomputableRouting, DestinationTable {
    private static final Parameter<List<OpenSmEngine>> ENGINES = Parameter.of(
            "engines",
            ValueTypes.nonEmptyList(ValueTypes.choice(OpenSmEngine.class)),
            Value.Sequence.of(Value.Term.of(OpenSmEngine.MINHOP.toString())),
            "As in `routing_engine`: the first that accepts the fabric routes it, and `minhop` if none does.");
    private static final ValueType<List<Long>> GUIDS = ValueTypes.list(NodeIdentities.GUID.type());
    private static final Parameter<Value> ROOTS = Parameter.optional(
            "roots",
            ValueTypes.of(
                    "switches such as `spine[0..3]`, or their GUIDs in quotes",
                    (value, reading) ->
                            isGuids(value) ? reading.conform(GUIDS, value) : reading.conform(NodeNames.NODES, value),
                    value -> value),
            "As in `root_guid_file`: the top switches, for `updn` and `ftree`. If left out, each finds its own, and `ftree` takes only a regular tree.");

    public static final CatalogEntry<RoutingAlgorithm> ENTRY = CatalogEntry.<RoutingAlgorithm>of(
                    "opensm(ftree)",
                    "The forwarding tables that OpenSM 3.3.23 computes, entry for entry, and computes again after a fault. Results name the engine that was in force.",
                    Algorithm::new,
                    ENGINES,
                    ROOTS)
            .withVariadicFirst();

    private final Network network;
    private final ChannelRange anyChannel;
    private final List<OpenSmEngine> engines;
    private final ManagerOptions options;
    private final Optional<OpenSmRouting> beforeFaults;

    private @Nullable SubnetSweep sweep;
    private volatile @Nullable SwitchTables tables;

    private record Algorithm(Settings arguments) implements RoutingAlgorithm {
        @Override
        public Routing fit(RoutingContext context, ProblemSite site) {
            return OpenSmRouting.fit(arguments, context, site);
        }

        @Override
        public boolean isAlwaysChecked() {
            return true;
        }
    }

    private OpenSmRouting(
            Network network,
            ChannelRange anyChannel,
            List<OpenSmEngine> engines,
            ManagerOptions options,
            Optional<OpenSmRouting> beforeFaults) {
        this.network = network;
        this.anyChannel = anyChannel;
        this.engines = engines;
        this.options = options;
        this.beforeFaults = beforeFaults;
    }

    private static boolean isGuids(Value roots) {
        return roots instanceof Value.Text
                || (roots instanceof Value.Sequence list
                        && list.elements().stream().anyMatch(Value.Text.class::isInstance));
    }

    private static Routing fit(Settings arguments, RoutingContext context, ProblemSite site) {
        Network network = context.network();
        context.requireTable(network.endpoints(), "endpoints", site);
        if (IntStream.range(0, network.switches()).anyMatch(s -> network.radix(s) >= SwitchTables.NO_PATH)) {
            throw RoutingContext.mismatch("switches of at most " + (SwitchTables.NO_PATH - 1) + " ports", site);
        }
        List<OpenSmEngine> engines = arguments.get(ENGINES);
        if (arguments.has(ROOTS) && engines.stream().noneMatch(OpenSmEngine::hasRoots)) {
            throw ROOTS.in(site).reject(Rule.CONFLICTING_PROPERTIES, "only `updn` and `ftree` have roots", "");
        }
        NodeIdentities identities = new NodeIdentities(context.topology(), network);
        long[] guids = IntStream.range(0, network.switches())
                .mapToLong(identities::guid)
                .toArray();
        Optional<Set<Integer>> roots = arguments
                .find(ROOTS)
                .map(named -> isGuids(named)
                        ? withGuids(GUIDS.decode(named), guids, ROOTS.in(site))
                        : IntStream.of(network.switchNames().select(named, ROOTS.in(site))))
                .map(switches -> switches.boxed().collect(Collectors.toSet()));
        return new OpenSmRouting(
                network,
                context.allChannels(),
                engines,
                new ManagerOptions(s -> guids[s], roots, endpoint -> true, context.lmc()),
                Optional.empty());
    }

    private static IntStream withGuids(List<Long> named, long[] guids, ProblemSite site) {
        return named.stream()
                .mapToInt(guid -> IntStream.range(0, guids.length)
                        .filter(s -> guids[s] == guid)
                        .findFirst()
                        .orElseThrow(() -> site.reject(
                                Rule.UNKNOWN_NAME, "no switch has the GUID " + NodeIdentities.format(guid), "")));
    }

    /** Reports an engine that gives way, and rejects tables that leave connected endpoints without a route. */
    public void check(ProblemSite site) {
        sweep().refusals()
                .forEach(refusal -> site.report(
                        Rule.ENGINE_FALLBACK,
                        Severity.WARNING,
                        describe(refusal),
                        refusal.getValue().modelAdvice()));
        sweep().unsafeCables()
                .ifPresent(message -> site.report(
                        Rule.MISSING_ROUTE,
                        Severity.WARNING,
                        message,
                        "here every host gets its routes; remove each such cable, or use `updn`"));
        missingRoute(endpoint -> true).ifPresent(message -> {
            throw site.reject(
                    Rule.MISSING_ROUTE,
                    message,
                    "no path goes up and then down between them; name other `roots`, or use `sssp`");
        });
    }

    private String describe(Map.Entry<OpenSmEngine, FabricRefusal> refusal) {
        return refusal.getValue().describe(refusal.getKey()) + "; OpenSM takes `" + engine() + "` instead";
    }

    /** Why an engine does not route this network, if it is one that was passed over. */
    public Optional<String> refusalOf(OpenSmEngine engine) {
        return sweep().refusals().stream()
                .filter(refusal -> refusal.getKey() == engine)
                .findFirst()
                .map(this::describe);
    }

    /** The first two of the given endpoints that are connected, but have no route. */
    public Optional<String> missingRoute(IntPredicate counts) {
        if (!sweep().canMissRoutes()) {
            return Optional.empty();
        }
        ConnectedComponents components = new ConnectedComponents(network);
        int[] sources = IntStream.range(0, network.switches())
                .flatMap(
                        s -> IntStream.of(network.endpointsOn(s)).filter(counts).limit(1))
                .toArray();
        for (int destination :
                IntStream.of(network.endpointsBySwitch()).filter(counts).toArray()) {
            for (int source : sources) {
                if (!leads(network.switchOfEndpoint(source), destination)
                        && components.joinsHosts(source, destination)) {
                    return Optional.of("`%s` leaves no route from %s to %s"
                            .formatted(
                                    engine(),
                                    network.portName(network.endpointPort(source)),
                                    network.portName(network.endpointPort(destination))));
                }
            }
        }
        return Optional.empty();
    }

    /** As the model lists them. */
    public List<OpenSmEngine> engines() {
        return engines;
    }

    /** The one that computes the tables. */
    public OpenSmEngine engine() {
        return sweep().engine();
    }

    /** Of the roots that the model names, in rising order of the switches. */
    public List<Long> rootGuids() {
        return options.roots().orElse(Set.of()).stream()
                .sorted()
                .map(options.guid()::applyAsLong)
                .toList();
    }

    private synchronized SubnetSweep sweep() {
        if (sweep == null) {
            sweep = new SubnetSweep(network, engines, options);
        }
        return sweep;
    }

    private synchronized SwitchTables makeTables() {
        if (tables == null) {
            tables = sweep().tables(beforeFaults.map(OpenSmRouting::makeTables), false);
        }
        return tables;
    }

    /** All that the switches hold, with the routes to each other. Computed anew. */
    public SwitchTables wholeTables() {
        return sweep().tables(beforeFaults.map(OpenSmRouting::wholeTables), true);
    }

    @Override
    public int get(int switchId, int destination) {
        SwitchTables made = tables;
        return (made != null ? made : makeTables()).get(switchId, destination);
    }

    @Override
    public boolean leads(int switchId, int destination) {
        return get(switchId, destination) != Network.NONE;
    }

    @Override
    public void route(Hop hop) {
        int port = get(hop.switchId(), hop.destination());
        if (port != Network.NONE) {
            hop.offer(port, anyChannel, Hop.PREFERRED, beforeFaults.isPresent());
        }
    }

    /** As a manager that had routed the whole fabric, and found all these links gone in one sweep. */
    @Override
    public OpenSmRouting on(Network remains) {
        return new OpenSmRouting(remains, anyChannel, engines, options, beforeFaults.or(() -> Optional.of(this)));
    }

    @Override
    public boolean binds(int channel) {
        return true;
    }

    @Override
    public boolean isDeadlockFreeByConstruction() {
        return false;
    }
}
