package dev.heddle.infiniband.policy;

import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Endpoints;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeIdentities;
import dev.heddle.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The ports that a policy names.
 *
 * @param all whether it names all hosts
 * @param named the endpoints that it names one by one; not to be changed
 * @param otherGuids of switches, and of ports that the fabric lacks
 */
public record PortSet(boolean all, BitSet named, List<Long> otherGuids) {
    public static final Value ALL_HOSTS = Value.Term.of("hosts");

    private static final ValueType<String> IN_QUOTES = ValueTypes.text(
            NumberRanges.TEXT.pattern() + "|\\P{Cc}{1,64}/[Pp][1-9]\\d{0,2}",
            "a port's GUID such as \"0x2c9030004e939\", a range of GUIDs, or a description and port such as \"n01 HCA-1/P1\"");

    static final ValueType<List<Value>> TYPE = ValueTypes.list(ValueTypes.of(
            "`hosts`, some hosts or endpoints, or in quotes a port's GUID",
            (value, reading) -> reading.conform(value instanceof Value.Text ? IN_QUOTES : Endpoints.SELECTION, value),
            value -> value));

    boolean contains(int endpoint) {
        return all || named.get(endpoint);
    }

    /** Finds the ports of one fabric. */
    static final class Resolver {
        private final Network network;
        private final NavigableMap<Long, Integer> nodeOfGuid = new TreeMap<>(Long::compareUnsigned);
        private final Map<String, Integer> nodeOfPortName = new HashMap<>();

        Resolver(Network network, NodeIdentities identities) {
            this.network = network;
            IntStream.range(0, network.nodes()).forEach(node -> nodeOfGuid.put(identities.guid(node), node));
            for (int node = network.switches(); node < network.nodes(); node++) {
                int port = identities.portNumber(network.endpointPort(node - network.switches()));
                nodeOfPortName.put(identities.description(node) + "/P" + port, node);
            }
        }

        /** A subnet manager passes over a port that it does not find, so that is only a warning. */
        PortSet resolve(List<Value> elements, ProblemSite site) {
            BitSet named = new BitSet();
            Set<Long> otherGuids = new LinkedHashSet<>();
            List<Value> absent = new ArrayList<>();
            for (Value element : elements) {
                if (element instanceof Value.Text text) {
                    Collection<Integer> nodes = nodes(text);
                    int[] endpoints = nodes.stream()
                            .mapToInt(node -> node - network.switches())
                            .filter(endpoint -> endpoint >= 0)
                            .toArray();
                    IntStream.of(endpoints).forEach(named::set);
                    if (nodes.isEmpty()) {
                        absent.add(text);
                    }
                    if (endpoints.length == 0) {
                        guids(text)
                                .filter(range -> range.first() == range.last())
                                .ifPresent(guid -> otherGuids.add(guid.first()));
                    }
                } else if (!element.equals(ALL_HOSTS)) {
                    IntStream.of(network.endpointNames().select(element, site)).forEach(named::set);
                }
            }
            site.reportEach(
                    Rule.ABSENT_PORT,
                    absent,
                    text -> "the fabric has no port " + text,
                    "a policy names an adapter's port, which `port_guid` gives, and not the adapter");
            return new PortSet(elements.contains(ALL_HOSTS), named, List.copyOf(otherGuids));
        }

        private static Optional<NumberRanges.Range> guids(Value.Text text) {
            return NumberRanges.TEXT.matcher(text.text()).matches()
                    ? Optional.of(NumberRanges.Range.of(text))
                    : Optional.empty();
        }

        private Collection<Integer> nodes(Value.Text text) {
            return guids(text)
                    .map(range -> nodeOfGuid
                            .subMap(range.first(), true, range.last(), true)
                            .values())
                    .orElseGet(() -> Stream.ofNullable(
                                    nodeOfPortName.get(text.text().replaceFirst("p(\\d+)$", "P$1")))
                            .toList());
        }
    }
}
