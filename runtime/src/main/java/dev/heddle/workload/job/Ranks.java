package dev.heddle.workload.job;

import dev.heddle.topology.Network;
import java.util.stream.IntStream;

/**
 * Where the ranks of a job run. They are numbered host by host, and each host has the same number. A rank's
 * <em>place</em> is its number within its host, and a <em>rail</em> is the same endpoint of every host.
 */
public final class Ranks {
    private final Cluster cluster;
    private final Network network;
    private final int[] hosts;
    private final int perHost;
    private final int rails;

    public Ranks(Cluster cluster, int[] hosts, int perHost) {
        this.cluster = cluster;
        this.network = cluster.network();
        this.hosts = hosts;
        this.perHost = perHost;
        rails = hosts.length == 1
                ? 1
                : IntStream.of(hosts).map(this::endpointsOf).reduce(perHost, Math::min);
    }

    public Cluster cluster() {
        return cluster;
    }

    public int count() {
        return hosts.length * perHost;
    }

    public int hosts() {
        return hosts.length;
    }

    public int perHost() {
        return perHost;
    }

    /** How many rails have a rank on every host; 1 for a job on one host. */
    public int rails() {
        return rails;
    }

    /** The fabric's number of a rank's host. */
    public int host(int rank) {
        return hosts[rank / perHost];
    }

    public int place(int rank) {
        return rank % perHost;
    }

    /** The rank in a place of the host that is so many after this rank's, counted round the job's hosts. */
    public int shifted(int rank, int hostsOn, int place) {
        return Math.floorMod(rank / perHost + hostsOn, hosts.length) * perHost + Math.floorMod(place, perHost);
    }

    public int endpoint(int rank) {
        return endpoint(rank, place(rank));
    }

    /** Of the rank's host; the rail counts modulo the host's endpoints. */
    public int endpoint(int rank, int rail) {
        return network.firstEndpoint(host(rank)) + rail % endpointsOf(host(rank));
    }

    /** All those of the job's hosts. */
    public IntStream endpoints() {
        return IntStream.of(hosts)
                .flatMap(host -> IntStream.range(network.firstEndpoint(host), network.firstEndpoint(host + 1)));
    }

    private int endpointsOf(int host) {
        return network.firstEndpoint(host + 1) - network.firstEndpoint(host);
    }

    /** Between the ranks' own endpoints. */
    public Transfer transfer(int from, int to, long size) {
        return new Transfer(from, to, endpoint(from), endpoint(to), size);
    }

    public Transfer transferOnRail(int from, int to, int rail, long size) {
        return new Transfer(from, to, endpoint(from, rail), endpoint(to, rail), size);
    }

    /** Whether it stays within a host, and so never meets the fabric. */
    public boolean isLocal(Transfer transfer) {
        return transfer.from() / perHost == transfer.to() / perHost;
    }

    public String hostName(int rank) {
        return network.hostNames().name(host(rank));
    }

    /** For messages: {@code rank 9 on node[1]}. */
    public String name(int rank) {
        return "rank " + rank + " on " + hostName(rank);
    }
}
