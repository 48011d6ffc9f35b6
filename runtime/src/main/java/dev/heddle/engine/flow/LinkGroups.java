package dev.heddle.engine.flow;

import static java.util.Objects.requireNonNull;

import dev.heddle.engine.packet.PacketFabric;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@link LinkGroup} of each link in use. Groups begin as large as the first route allows, and only ever split. */
final class LinkGroups {
    private final PacketFabric fabric;
    private final FairRates rates;
    private final @Nullable LinkGroup[] byPort;
    private final int lanes;
    private int splits;

    /** Links that a route treats alike: by their group or, if they have none yet, by their capacity. */
    private record Likeness(Object kind, float part) {}

    LinkGroups(PacketFabric fabric, FairRates rates) {
        this.fabric = fabric;
        this.rates = rates;
        byPort = new LinkGroup[fabric.network().ports()];
        lanes = fabric.qos().lanes().size();
    }

    /** What {@link #of(Map)} has returned holds until this changes. */
    int splits() {
        return splits;
    }

    Optional<LinkGroup> find(int port) {
        return Optional.ofNullable(byPort[port]);
    }

    /** A group of this link alone. */
    LinkGroup of(int port) {
        LinkGroup group = byPort[port];
        return group != null && group.size == 1 ? group : gather(List.of(port));
    }

    /** From the part of a flow on each link, the part on each link of each group. */
    Map<LinkGroup, Double> of(Map<Integer, Double> parts) {
        Map<Likeness, List<Integer>> alike = new LinkedHashMap<>();
        parts.forEach((port, part) -> {
            LinkGroup group = byPort[port];
            Object kind = group != null ? group : LinkCapacity.of(fabric, port, 1);
            alike.computeIfAbsent(new Likeness(kind, part.floatValue()), first -> new ArrayList<>())
                    .add(port);
        });
        Map<LinkGroup, Double> groups = new LinkedHashMap<>();
        alike.values().forEach(ports -> groups.put(gather(ports), requireNonNull(parts.get(ports.get(0)))));
        return groups;
    }

    /** The links are all in one group, or all in none. */
    private LinkGroup gather(List<Integer> ports) {
        LinkGroup old = byPort[ports.get(0)];
        if (old != null && old.size == ports.size()) {
            return old;
        }
        LinkGroup group = old == null
                ? new LinkGroup(LinkCapacity.of(fabric, ports.get(0), 1), ports.size(), lanes)
                : old.splitOff(ports.size());
        if (old != null) {
            splits++;
            rates.review(group);
        }
        ports.forEach(port -> byPort[port] = group);
        return group;
    }

    /** From now on the link out of a port runs at a share of its full rate. */
    void setShare(int port, double share, long now) {
        LinkGroup group = of(port);
        group.setCapacity(LinkCapacity.of(fabric, port, share), now);
        rates.review(group);
    }
}
