package dev.heddle.workload.job;

import dev.heddle.topology.HostProperties;
import dev.heddle.topology.Network;
import dev.heddle.topology.Topology;
import dev.heddle.value.Clock;
import dev.heddle.workload.traffic.SourceContext;

/** A fabric as jobs see it. Sizes count bytes, or flits. */
public record Cluster(Topology topology, Network network, SourceContext links, HostProperties hosts) {
    public Clock clock() {
        return links.clock();
    }

    /** What a message takes on a link, with the headers of all its packets. */
    public double wireSize(long size) {
        long packets = Math.max(1, (size + links.largestPayload() - 1) / links.largestPayload());
        return Math.max(1, (double) size + (double) packets * links.overhead());
    }

    /** The ticks for which a message takes up the path between two ranks of one host. */
    public double localTime(long size) {
        return (double) size / hosts.localRate();
    }
}
