package dev.heddle.layout.floor;

import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import dev.heddle.topology.Network;
import dev.heddle.value.Quantity;
import dev.heddle.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The switches and hosts of all fabrics on a floor, numbered in that order. Hosts of one name in several fabrics are one
 * machine. The switches of each fabric but the first have its name before theirs, as in {@code Storage.leaf[0]}.
 */
public final class Devices {
    private final List<CabledFabric> fabrics;
    private final int[] firstSwitch;

    /** By fabric and host. */
    private final int[][] deviceOfHost;

    /** By device, from the first host on: its number in the first fabric that has it. */
    private final List<Member> hosts = new ArrayList<>();

    /** A switch or a host by its number in one fabric. */
    public record Member(int fabric, int number) {}

    public Devices(List<CabledFabric> fabrics) {
        this.fabrics = fabrics;
        firstSwitch = new int[fabrics.size() + 1];
        deviceOfHost = new int[fabrics.size()][];
        for (int f = 0; f < fabrics.size(); f++) {
            firstSwitch[f + 1] = firstSwitch[f] + network(f).switches();
        }
        Map<String, Integer> byName = new HashMap<>();
        for (int f = 0; f < fabrics.size(); f++) {
            int fabric = f;
            deviceOfHost[f] = IntStream.range(0, network(f).hosts())
                    .map(host -> fabrics.size() == 1
                            ? addHost(fabric, host)
                            : byName.computeIfAbsent(
                                    network(fabric).hostNames().name(host), any -> addHost(fabric, host)))
                    .toArray();
        }
    }

    private int addHost(int fabric, int host) {
        hosts.add(new Member(fabric, host));
        return count() - 1;
    }

    public List<CabledFabric> fabrics() {
        return fabrics;
    }

    public Network network(int fabric) {
        return fabrics.get(fabric).network();
    }

    public int switches() {
        return firstSwitch[fabrics.size()];
    }

    public int count() {
        return switches() + hosts.size();
    }

    public boolean isHost(int device) {
        return device >= switches();
    }

    public int ofSwitch(int fabric, int switchId) {
        return firstSwitch[fabric] + switchId;
    }

    public int ofHost(int fabric, int host) {
        return deviceOfHost[fabric][host];
    }

    public int ofPort(int fabric, int port) {
        Network network = network(fabric);
        return network.isEndpoint(port)
                ? ofHost(fabric, network.hostOf(port - network.switchPorts()))
                : ofSwitch(fabric, network.switchOf(port));
    }

    public Member member(int device) {
        if (isHost(device)) {
            return hosts.get(device - switches());
        }
        int fabric = 0;
        while (device >= firstSwitch[fabric + 1]) {
            fabric++;
        }
        return new Member(fabric, device - firstSwitch[fabric]);
    }

    public String name(int device) {
        Member member = member(device);
        Network network = network(member.fabric());
        return isHost(device)
                ? network.hostNames().name(member.number())
                : (member.fabric() == 0 ? "" : fabrics.get(member.fabric()).name() + ".")
                        + network.switchNames().name(member.number());
    }

    /** The name under which it was declared, without an index. */
    String arrayName(int device) {
        return name(device).split("\\[", 2)[0];
    }

    /** A name is that of hosts, of the first fabric's switches, or of a fabric for all its switches. A number is a device's. */
    public int[] select(Value nodes, ProblemSite site) {
        if (nodes instanceof Value.Sequence list) {
            return list.elements().stream()
                    .flatMapToInt(element -> IntStream.of(select(element, site)))
                    .toArray();
        }
        if (nodes instanceof Quantity number) {
            if (number.base().intValueExact() >= count()) {
                throw site.reject(
                        Rule.OUT_OF_RANGE,
                        "there is no switch or host " + number,
                        "they are numbered from 0 to " + (count() - 1));
            }
            return new int[] {number.base().intValueExact()};
        }
        String name = nodes instanceof Value.Selection selection ? selection.name() : nodes.toString();
        if (fabricsWithHosts(nodes).findAny().isPresent()) {
            return selectHosts(nodes, site);
        }
        String[] words = name.split("\\.", 2);
        int fabric = fabrics.stream().map(CabledFabric::name).toList().indexOf(words[0]);
        if (network(0).switchNames().declares(nodes)) {
            return network(0).switchNames().select(nodes, site);
        }
        if (fabric < 0) {
            throw site.reject(
                    Rule.UNKNOWN_NAME,
                    "there is no switch, host or fabric `" + name + "` on this floor",
                    Spelling.hint(
                            name,
                            IntStream.range(0, count())
                                    .mapToObj(this::arrayName)
                                    .distinct()
                                    .toList()));
        }
        return IntStream.of(switchesOf(fabric, nodes, words, site))
                .map(s -> ofSwitch(fabric, s))
                .toArray();
    }

    private int[] switchesOf(int fabric, Value nodes, String[] words, ProblemSite site) {
        if (words.length == 1 && nodes instanceof Value.Term) {
            return IntStream.range(0, network(fabric).switches()).toArray();
        }
        String array = words[words.length - 1];
        return network(fabric)
                .switchNames()
                .select(
                        nodes instanceof Value.Selection some
                                ? new Value.Selection(array, some.indices(), some.inner())
                                : Value.Term.of(array),
                        site);
    }

    private IntStream fabricsWithHosts(Value nodes) {
        return IntStream.range(0, fabrics.size())
                .filter(fabric -> network(fabric).hostNames().declares(nodes));
    }

    /** From the fabric in which that array is largest. */
    private int[] selectHosts(Value nodes, ProblemSite site) {
        Value array = nodes instanceof Value.Selection selection ? Value.Term.of(selection.name()) : nodes;
        int fabric = fabricsWithHosts(nodes)
                .boxed()
                .max(Comparator.comparingInt(f -> network(f).hostNames().select(array, site).length))
                .orElseThrow();
        return IntStream.of(network(fabric).hostNames().select(nodes, site))
                .map(host -> ofHost(fabric, host))
                .toArray();
    }
}
