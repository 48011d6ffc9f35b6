package dev.heddle.topology;

import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.TypeCheckContext;
import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.NameList;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.value.Quantity;
import dev.heddle.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The cabled ports of a fabric's hosts, numbered host by host and port by port. A host without a link has one endpoint,
 * which leads nowhere. A host's only endpoint goes by the host's name, and any other by {@code node[3]:2}.
 */
public final class Endpoints {
    /** Hosts as {@link NodeNames#NODES} has them, or some of their ports. */
    public static final ValueType<Value> SELECTION = ValueTypes.of(
            "hosts such as `node[0..7]`, `login` or `0..7`, or endpoints such as `node[0..7]:2`",
            Endpoints::conform,
            value -> value);

    private static final ValueType<List<Integer>> PORTS =
            ValueTypes.nonEmptyList(QuantityTypes.count(1, Network.MAX_RADIX));
    private static final Pattern WITH_PORT = Pattern.compile("(\\D.*):(\\d{1,9})");

    private final NodeNames hosts;
    private final int[] first;
    private final int[] hostOf;
    private final int[] portNumber;

    /** The function gives each host's cabled ports, counted from 1 and ascending. */
    public Endpoints(NodeNames hosts, IntFunction<IntStream> cabledPorts) {
        this.hosts = hosts;
        first = new int[hosts.count() + 1];
        IntStream.Builder numbers = IntStream.builder();
        for (int host = 0; host < hosts.count(); host++) {
            int[] ports = cabledPorts.apply(host).toArray();
            for (int port : ports.length == 0 ? new int[] {1} : ports) {
                numbers.add(port);
            }
            first[host + 1] = first[host] + Math.max(1, ports.length);
        }
        portNumber = numbers.build().toArray();
        hostOf = new int[portNumber.length];
        for (int host = 0; host < hosts.count(); host++) {
            Arrays.fill(hostOf, first[host], first[host + 1], host);
        }
    }

    NodeNames hosts() {
        return hosts;
    }

    public int count() {
        return hostOf.length;
    }

    int hostOf(int endpoint) {
        return hostOf[endpoint];
    }

    int first(int host) {
        return first[host];
    }

    int portNumber(int endpoint) {
        return portNumber[endpoint];
    }

    public IntStream of(int host) {
        return IntStream.range(first[host], first[host + 1]);
    }

    /** How many endpoints a host has. */
    public int count(int host) {
        return first[host + 1] - first[host];
    }

    /** Whether its host has no other. */
    public boolean isAlone(int endpoint) {
        return count(hostOf[endpoint]) == 1;
    }

    /** What messages call one: "host", unless some host has several. */
    public String noun() {
        return count() == hosts.count() ? "host" : "endpoint";
    }

    /** The endpoint on a port of a host, or {@link Network#NONE}. */
    int at(int host, int port) {
        return Math.max(Network.NONE, Arrays.binarySearch(portNumber, first[host], first[host + 1], port));
    }

    public String name(int endpoint) {
        return hosts.name(hostOf[endpoint]) + (isAlone(endpoint) ? "" : ":" + portNumber[endpoint]);
    }

    /** The endpoint that a file names, as {@code 25}, {@code node[3]:2} or a host with only one; or {@link Network#NONE}. */
    public int find(String text) {
        if (text.matches("\\d{1,9}")) {
            return Integer.parseInt(text) < count() ? Integer.parseInt(text) : Network.NONE;
        }
        Matcher withPort = WITH_PORT.matcher(text);
        int host = hosts.find(withPort.matches() ? withPort.group(1) : text);
        if (host == Network.NONE) {
            return Network.NONE;
        }
        return withPort.matches()
                ? at(host, Integer.parseInt(withPort.group(2)))
                : count(host) == 1 ? first[host] : Network.NONE;
    }

    /** The selected endpoints, none twice. A host, by name or number, stands for all of its own. */
    public int[] select(Value selection, ProblemSite site) {
        return groups(selection, false, site).stream()
                .flatMapToInt(IntStream::of)
                .toArray();
    }

    /** For a pattern, whose numbers are those of endpoints: the endpoints of each host or endpoint that is selected. */
    public List<int[]> targets(Value selection, ProblemSite site) {
        return groups(selection, count() > hosts.count(), site);
    }

    private List<int[]> groups(Value selection, boolean byEndpointNumber, ProblemSite site) {
        BitSet seen = new BitSet();
        List<int[]> groups = new ArrayList<>();
        collect(selection, byEndpointNumber, site, group -> {
            for (int endpoint : group) {
                if (seen.get(endpoint)) {
                    throw site.reject(Rule.DUPLICATE_NAME, name(endpoint) + " is selected twice", "");
                }
                seen.set(endpoint);
            }
            groups.add(group);
        });
        if (groups.isEmpty()) {
            throw site.reject(Rule.EMPTY_SELECTION, "this selects no host", "");
        }
        return groups;
    }

    private void collect(Value selection, boolean byEndpointNumber, ProblemSite site, Consumer<int[]> sink) {
        if (selection instanceof Value.Sequence list) {
            list.elements().forEach(element -> collect(element, byEndpointNumber, site, sink));
        } else if (selection instanceof Value.Pair pair) {
            List<Integer> ports = PORTS.decode(pair.value());
            for (int host : hosts.select(pair.key(), site)) {
                ports.forEach(port -> sink.accept(new int[] {require(host, port, site)}));
            }
        } else if (byEndpointNumber && selection instanceof Quantity number) {
            int endpoint = number.base().intValueExact();
            if (endpoint >= count()) {
                throw site.reject(
                        Rule.OUT_OF_RANGE,
                        "there is no endpoint " + endpoint,
                        "they are numbered from 0 to " + (count() - 1));
            }
            sink.accept(new int[] {endpoint});
        } else {
            IntStream.of(hosts.select(selection, site)).forEach(host -> sink.accept(of(host).toArray()));
        }
    }

    private int require(int host, int port, ProblemSite site) {
        int endpoint = at(host, port);
        if (endpoint == Network.NONE) {
            throw site.reject(
                    Rule.OUT_OF_RANGE,
                    "%s has no link on port %d".formatted(hosts.name(host), port),
                    "it has "
                            + NameList.of(of(host).mapToObj(own -> hosts.name(host) + ":" + portNumber[own])
                                    .toList()));
        }
        return endpoint;
    }

    private static Value conform(Value value, TypeCheckContext reading) {
        if (value instanceof Value.Sequence list) {
            return new Value.Sequence(ProblemSite.attemptAll(
                    list.elements().size(),
                    i -> reading.at(i).conform(SELECTION, list.elements().get(i))));
        }
        // A number before the colon is more likely meant to be given a weight.
        if (value instanceof Value.Pair pair && !(pair.key() instanceof Quantity)) {
            return new Value.Pair(
                    reading.at(0).conform(NodeNames.NODES, pair.key()),
                    reading.at(1).conform(PORTS, pair.value()));
        }
        return reading.conform(NodeNames.NODES, value);
    }
}
