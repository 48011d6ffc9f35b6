package dev.heddle.capacity;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.engine.Carrier;
import dev.heddle.engine.packet.PacketFabric;
import dev.heddle.rule.Site;
import dev.heddle.traffic.Workload;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Puts the traffics of an experiment on a subnet, with the rules that need both. */
public final class SubnetTraffic {
    private final Subnet subnet;
    private final List<Connection> connections;

    public SubnetTraffic(Subnet subnet, List<Settings> declared, List<Workload> workloads, Site list) {
        this.subnet = subnet;
        connections = Site.attemptAll(
                declared.size(),
                i -> Connection.of(
                        declared.get(i).get(ExperimentSchema.NAME),
                        declared.get(i).get(ExperimentSchema.OF_TRAFFIC),
                        workloads.get(i),
                        subnet.qos(),
                        ExperimentSchema.OF_TRAFFIC.in(list.at(i))));
    }

    /** The guarantees are checked again, and {@code auto} fills the tables again, for the packets really sent. */
    public PacketFabric load(Site qosSite) {
        Routes routes = subnet.routes().orElseThrow();
        Provision provision = provision().check(qosSite);
        Admission admission = new Admission(subnet, provision, connections);
        return new PacketFabric(
                subnet.hardware(),
                routes.routing(),
                routes.classes(),
                subnet.qos(),
                port -> provision.tables(subnet.arbitration().kind(port)),
                List.copyOf(admission.changes),
                connections.stream().map(Connection::level).toList(),
                Set.copyOf(admission.refused));
    }

    private Provision provision() {
        return new Provision(
                subnet,
                lane -> connections.stream()
                        .filter(connection -> connection.lane() == lane)
                        .flatMapToInt(connection -> connection.workload().sizes()));
    }

    /** Only for traffics that {@link #load} accepts. */
    public Guarantees guarantees() {
        Provision provision = provision();
        return new Guarantees(subnet, provision, new Admission(subnet, provision, connections).granted);
    }

    public void checkLoads(Carrier loaded) {
        OverloadRule.check(
                subnet.hardware(),
                loaded.routing(),
                IntStream.range(0, connections.size())
                        .filter(i -> !loaded.refused().contains(i))
                        .mapToObj(connections::get)
                        .toList());
    }
}
