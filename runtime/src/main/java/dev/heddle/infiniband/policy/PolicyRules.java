package dev.heddle.infiniband.policy;

import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.infiniband.qos.Qos;
import dev.heddle.infiniband.qos.QosSchema;
import dev.heddle.infiniband.qos.TrafficClass;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import dev.heddle.topology.Network;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds a policy to the links and the levels of its fabric. */
public final class PolicyRules {
    private final SubnetPolicy subnet;
    private final PortHardware hardware;
    private final Network network;

    private PolicyRules(SubnetPolicy subnet, PortHardware hardware) {
        this.subnet = subnet;
        this.hardware = hardware;
        network = hardware.network();
    }

    /** The site is the policy's. */
    public static void checkLinks(SubnetPolicy subnet, PortHardware hardware, ProblemSite site) {
        PolicyRules rules = new PolicyRules(subnet, hardware);
        List<Policy.Partition> partitions = subnet.policy().partitions();
        ProblemSite.attemptAll(partitions.size(), i -> {
            ProblemSite place = PolicySchema.partitionSite(i, site);
            ProblemSite.checkAll(List.of(
                    () -> rules.checkMtu(partitions.get(i), place), () -> rules.checkRate(partitions.get(i), place)));
            return i;
        });
    }

    private void checkMtu(Policy.Partition partition, ProblemSite place) {
        int mtu = partition.mtu().orElse(partition.ipoib() ? MulticastCodes.DEFAULT_MTU : 0);
        if (mtu > hardware.standard().mtu()) {
            throw PolicySchema.MTU
                    .in(place)
                    .reject(
                            Rule.PARTITION_EXCEEDS_LINK,
                            "`%s` has an MTU of %d B, but the fabric's links have %d B"
                                    .formatted(
                                            partition.name(),
                                            mtu,
                                            hardware.standard().mtu()),
                            "no port can join its broadcast group; give it a smaller `mtu`");
        }
    }

    /** Only a member's own link can keep it from joining. Whether the group's tree crosses another is the manager's choice. */
    private void checkRate(Policy.Partition partition, ProblemSite place) {
        double rate = partition.rate().orElse(partition.ipoib() ? MulticastCodes.DEFAULT_RATE : 0);
        if (rate == 0) {
            return;
        }
        int[] members = IntStream.range(0, network.endpoints())
                .filter(subnet.members(partition.key())::contains)
                .filter(endpoint -> network.switchOfEndpoint(endpoint) != Network.NONE)
                .toArray();
        IntPredicate isSlower = port -> MulticastCodes.nominalRate(hardware.link(port)) < rate;
        Function<Integer, String> message = port -> "`%s` has a rate of %s, but the link %s has %s"
                .formatted(
                        partition.name(),
                        Quantity.of(rate, Unit.GIGABITS_PER_SECOND),
                        network.linkName(port),
                        Quantity.of(MulticastCodes.nominalRate(hardware.link(port)), Unit.GIGABITS_PER_SECOND));
        ProblemSite site = PolicySchema.RATE.in(place);
        site.reportEach(
                Rule.PARTITION_EXCEEDS_LINK,
                IntStream.of(members)
                        .map(network::endpointPort)
                        .filter(isSlower)
                        .boxed()
                        .toList(),
                message,
                "that member cannot join the broadcast group; give the partition a lower `rate`");
        if (IntStream.of(members).map(network::switchOfEndpoint).distinct().count() > 1) {
            site.reportEach(
                    Rule.PARTITION_EXCEEDS_LINK,
                    Severity.WARNING,
                    network.interSwitchLinks().filter(isSlower).boxed().toList(),
                    message,
                    "the group's multicast may have to cross this link");
        }
    }

    /** Warns of a level that is meant to be special, but that a policy which chooses levels gives to nobody. */
    public static void checkSelected(Policy policy, Qos qos, ProblemSite qosSite) {
        Set<Integer> selected = Stream.of(
                        policy.defaultLevel().stream(),
                        policy.applications().stream().map(Policy.Application::level),
                        policy.partitions().stream().flatMap(partition -> partition.level().stream()))
                .flatMap(levels -> levels)
                .collect(Collectors.toSet());
        for (int i = 0; i < qos.levels().size() && policy.defaultLevel().isPresent(); i++) {
            Qos.Level level = qos.levels().get(i);
            if (!selected.contains(level.number())
                    && (level.isGuaranteed() || level.trafficClass() != TrafficClass.BEST_EFFORT)) {
                QosSchema.LEVELS
                        .in(qosSite)
                        .at(i)
                        .report(
                                Rule.UNSELECTED_LEVEL,
                                "the fabric's policy gives `" + level.name() + "` to nobody",
                                "add an `application` for it, unless its programs set the level themselves");
            }
        }
    }
}
