package dev.heddle.plan;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.engine.PreparedFabric;
import dev.heddle.engine.packet.PacketFabric;
import dev.heddle.fault.GuaranteesUnderFaults;
import dev.heddle.infiniband.capacity.OverloadRule;
import dev.heddle.infiniband.capacity.ReservationAdmission;
import dev.heddle.infiniband.capacity.Subnet;
import dev.heddle.infiniband.capacity.SubnetRoutes;
import dev.heddle.infiniband.capacity.SubnetTables;
import dev.heddle.infiniband.capacity.TrafficDemand;
import dev.heddle.routing.ForwardingTable;
import dev.heddle.rule.ProblemSite;
import dev.heddle.workload.traffic.Workload;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Puts the traffics of an experiment on a subnet, with the rules that need both. */
public final class SubnetTraffic {
    private final Subnet subnet;
    private final List<TrafficDemand> connections;

    public SubnetTraffic(Subnet subnet, List<Settings> declared, List<Workload> workloads, ProblemSite list) {
        this.subnet = subnet;
        connections = ProblemSite.attemptAll(
                declared.size(),
                i -> TrafficDemand.of(
                        declared.get(i).get(ExperimentSchema.NAME),
                        declared.get(i).get(ExperimentSchema.OF_TRAFFIC),
                        workloads.get(i),
                        subnet.qos(),
                        ExperimentSchema.OF_TRAFFIC.in(list.at(i))));
    }

    /** The guarantees are checked again, and {@code auto} fills the tables again, for the packets really sent. */
    public PacketFabric load(ProblemSite qosSite) {
        SubnetRoutes routes = subnet.routes().orElseThrow();
        if (routes.routing() instanceof ForwardingTable table) {
            connections.forEach(connection -> table.requireListed(connection.workload()::sendsTo, connection.site()));
        }
        SubnetTables subnetTables = subnetTables().check(qosSite);
        ReservationAdmission admission = new ReservationAdmission(subnet, subnetTables, connections);
        return new PacketFabric(
                subnet.hardware(),
                routes.routing(),
                routes.classes(),
                subnet.qos(),
                port -> subnetTables.tables(subnet.arbitration().kind(port)),
                List.copyOf(admission.changes),
                connections.stream().map(TrafficDemand::level).toList(),
                Set.copyOf(admission.refused));
    }

    private SubnetTables subnetTables() {
        return new SubnetTables(
                subnet,
                lane -> connections.stream()
                        .filter(connection -> connection.lane() == lane)
                        .flatMapToInt(connection -> connection.workload().sizes()));
    }

    /** Only for traffics that {@link #load} accepts. */
    public GuaranteesUnderFaults guarantees() {
        SubnetTables subnetTables = subnetTables();
        return new GuaranteesUnderFaults(
                subnet, subnetTables, new ReservationAdmission(subnet, subnetTables, connections).granted);
    }

    public void checkLoads(PreparedFabric loaded) {
        OverloadRule.check(
                subnet.hardware(),
                loaded.routing(),
                IntStream.range(0, connections.size())
                        .filter(i -> !loaded.refused().contains(i))
                        .mapToObj(connections::get)
                        .toList());
    }
}
