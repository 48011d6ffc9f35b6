package dev.heddle.plan;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.JobSchema;
import dev.heddle.engine.PreparedFabric;
import dev.heddle.engine.packet.PacketFabric;
import dev.heddle.fault.GuaranteesUnderFaults;
import dev.heddle.infiniband.capacity.OverloadRule;
import dev.heddle.infiniband.capacity.ReservationAdmission;
import dev.heddle.infiniband.capacity.Subnet;
import dev.heddle.infiniband.capacity.SubnetRoutes;
import dev.heddle.infiniband.capacity.SubnetTables;
import dev.heddle.infiniband.capacity.TrafficDemand;
import dev.heddle.infiniband.qos.Qos;
import dev.heddle.routing.ForwardingTable;
import dev.heddle.rule.ProblemSite;
import dev.heddle.workload.job.Job;
import dev.heddle.workload.job.Ranks;
import dev.heddle.workload.traffic.Workload;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts the traffics and jobs of an experiment on a subnet, with the rules that need both. */
public final class SubnetTraffic {
    private final Subnet subnet;
    private final List<TrafficDemand> connections;
    private final List<JobDemand> jobs;

    private record JobDemand(Job job, Optional<Qos.Level> level, ProblemSite site) {}

    /** The site is the experiment's. */
    public SubnetTraffic(
            Subnet subnet, Settings experiment, List<Workload> workloads, List<Job> jobs, ProblemSite site) {
        this.subnet = subnet;
        List<Settings> declared = experiment.get(ExperimentSchema.TRAFFICS);
        ProblemSite list = ExperimentSchema.TRAFFICS.in(site);
        this.jobs = ProblemSite.attemptAll(jobs.size(), i -> {
            ProblemSite own = JobSchema.site(site, i);
            Settings properties = JobSchema.of(experiment).get(i).get(JobSchema.SETTINGS);
            return new JobDemand(
                    jobs.get(i),
                    TrafficDemand.level(
                            "job", properties, subnet, () -> flows(jobs.get(i).ranks()), own),
                    own);
        });
        connections = ProblemSite.attemptAll(
                declared.size(),
                i -> TrafficDemand.of(
                        declared.get(i).get(ExperimentSchema.NAME),
                        declared.get(i).get(ExperimentSchema.OF_TRAFFIC),
                        workloads.get(i),
                        subnet,
                        ExperimentSchema.OF_TRAFFIC.in(list.at(i))));
    }

    /** Any rank may need any other. On one host, none needs the fabric. */
    private static Stream<Workload.Flows> flows(Ranks ranks) {
        List<Integer> endpoints = IntStream.range(0, ranks.count())
                .map(ranks::endpoint)
                .distinct()
                .boxed()
                .toList();
        return ranks.hosts() == 1 ? Stream.empty() : Stream.of(new Workload.Flows(endpoints, endpoints));
    }

    /** The guarantees are checked again, and {@code auto} fills the tables again, for the packets really sent. */
    public PacketFabric load(ProblemSite qosSite) {
        SubnetRoutes routes = subnet.routes().orElseThrow();
        if (routes.routing() instanceof ForwardingTable table) {
            connections.forEach(connection -> table.requireListed(connection.workload()::sendsTo, connection.site()));
            jobs.forEach(demand -> table.requireListed(
                    demand.job().ranks().endpoints().boxed().collect(Collectors.toSet())::contains, demand.site()));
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
                Stream.concat(
                                connections.stream().map(TrafficDemand::level),
                                jobs.stream().map(JobDemand::level))
                        .toList(),
                Set.copyOf(admission.refused));
    }

    /** A job counts as sending full-size packets. */
    private SubnetTables subnetTables() {
        return new SubnetTables(
                subnet,
                lane -> IntStream.concat(
                        connections.stream()
                                .filter(connection -> connection.lane() == lane)
                                .flatMapToInt(
                                        connection -> connection.workload().sizes()),
                        jobs.stream()
                                .filter(job -> job.level().map(Qos.Level::lane).orElse(0) == lane)
                                .mapToInt(job -> subnet.hardware().standard().fullPacket())));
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
