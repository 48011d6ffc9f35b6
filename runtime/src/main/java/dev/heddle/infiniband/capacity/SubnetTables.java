package dev.heddle.infiniband.capacity;

import static java.util.Objects.requireNonNull;

import dev.heddle.catalog.DataRates;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.infiniband.qos.ArbitrationTables;
import dev.heddle.infiniband.qos.LaneDemand;
import dev.heddle.infiniband.qos.LaneGuarantees;
import dev.heddle.infiniband.qos.PortArbitration.PortKind;
import dev.heddle.infiniband.qos.Qos;
import dev.heddle.infiniband.qos.QosSchema;
import dev.heddle.infiniband.qos.TrafficClass;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.value.Clock;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The tables of a subnet for given packet sizes, and what each level gets from them while all saturate. */
public final class SubnetTables {
    private final Subnet subnet;
    private final PortHardware hardware;
    private final Qos qos;
    private final List<LaneDemand> needs;
    private final Map<PortKind, Optional<ArbitrationTables>> tables = new LinkedHashMap<>();
    private final double fastest;

    /** The sizes of a lane's packets on the wire; a lane that has none is taken to send full-size ones. */
    public SubnetTables(Subnet subnet, IntFunction<IntStream> sizesOfLane) {
        this.subnet = subnet;
        this.hardware = subnet.hardware();
        this.qos = subnet.qos();
        fastest = subnet.network()
                .linkedPorts()
                .mapToDouble(hardware::linkRate)
                .max()
                .orElse(1);
        needs = IntStream.range(0, qos.lanes().size())
                .mapToObj(lane -> need(lane, sizesOfLane))
                .toList();
        subnet.arbitration()
                .kinds()
                .keySet()
                .forEach(kind -> tables.put(kind, subnet.arbitration().tables(kind, needs)));
    }

    public static SubnetTables ofFullSize(Subnet subnet) {
        return new SubnetTables(subnet, lane -> IntStream.empty());
    }

    private LaneDemand need(int lane, IntFunction<IntStream> sizesOfLane) {
        List<Qos.Level> levels = qos.levelsOn(lane);
        int usual = levels.isEmpty() && !qos.equals(Qos.NONE)
                ? 0
                : hardware.standard().fullPacket();
        int largest = sizesOfLane.apply(lane).max().orElse(usual);
        double deadline = levels.stream().mapToDouble(Qos.Level::deadline).min().orElse(Double.POSITIVE_INFINITY);
        // For filling tables, what the fixed delays leave of a deadline is divided evenly among the ports of the
        // longest route.
        double maxWait = subnet.routes()
                .filter(routes -> Double.isFinite(deadline) && routes.mostLinks() > 0)
                .map(routes -> (deadline - delay(routes, largest, port -> 0, port -> 1)) / routes.mostLinks())
                .orElse(Double.POSITIVE_INFINITY);
        return new LaneDemand(
                levels.stream()
                        .map(Qos.Level::trafficClass)
                        .min(Comparator.naturalOrder())
                        .orElse(TrafficClass.BEST_EFFORT),
                sizesOfLane.apply(lane).min().orElse(usual),
                largest,
                levels.stream().mapToDouble(Qos.Level::bandwidth).sum(),
                (int) levels.stream().filter(level -> level.bandwidth() > 0).count(),
                maxWait);
    }

    /** Cut-through pays for a packet's length once, and again for what each slower link adds to it. */
    private double delay(SubnetRoutes routes, int bytes, IntToDoubleFunction wait, IntToDoubleFunction share) {
        return bytes / fastest
                + routes.longest(port -> hardware.cableDelay(port)
                        + (subnet.network().isEndpoint(port) ? 0 : (double) hardware.switchLatency())
                        + bytes * (1 / (share.applyAsDouble(port) * hardware.linkRate(port)) - 1 / fastest)
                        + wait.applyAsDouble(port));
    }

    public List<LaneDemand> needs() {
        return needs;
    }

    public ArbitrationTables tables(PortKind kind) {
        return requireNonNull(tables.get(kind)).orElseThrow();
    }

    private LaneGuarantees guarantees(PortKind kind) {
        return new LaneGuarantees(tables(kind), needs, kind.rate());
    }

    public double leastShare(int lane) {
        return tables.keySet().stream()
                .mapToDouble(kind -> Math.min(guarantees(kind).share(lane), shareOfInjectionLimit(kind)))
                .min()
                .orElse(Double.NaN);
    }

    /** At any port, with what its credits allow. */
    public double leastRate(int lane) {
        return tables.keySet().stream()
                .mapToDouble(kind -> Math.min(rate(kind, lane), shareOfInjectionLimit(kind) * kind.rate()))
                .min()
                .orElse(Double.NaN);
    }

    /** The lanes of a host share its limit evenly, whatever the tables say. It is 1 where no host has a limit. */
    private double shareOfInjectionLimit(PortKind kind) {
        return ports(kind).stream().anyMatch(hardware::hasInjectionLimit)
                ? 1.0
                        / Math.max(
                                1, needs.stream().filter(need -> !need.isIdle()).count())
                : 1;
    }

    private double rate(PortKind kind, int lane) {
        double roundTrip = ports(kind).stream()
                .mapToDouble(port -> HardwareRules.packetsPerRoundTrip(hardware, port))
                .max()
                .orElseThrow();
        return Math.min(guarantees(kind).rate(lane), kind.rate() * hardware.bufferPackets() / roundTrip);
    }

    /** Of a packet at the head of the lane, at any one port. */
    public double worstWait(int lane) {
        return tables.keySet().stream()
                .mapToDouble(kind -> guarantees(kind).worstWait(lane))
                .max()
                .orElse(Double.NaN);
    }

    /** What a deadline bounds; NaN without routes. */
    public double worstDelay(int lane) {
        return subnet.routes()
                .filter(routes -> routes.mostLinks() > 0)
                .map(routes -> worstDelay(lane, routes, port -> 1))
                .orElse(Double.NaN);
    }

    /** With each link at a share of its rate. */
    public double worstDelay(int lane, SubnetRoutes routes, IntToDoubleFunction share) {
        Map<PortKind, Double> waits = tables.keySet().stream()
                .collect(Collectors.toMap(kind -> kind, kind -> guarantees(kind).worstWait(lane)));
        IntToDoubleFunction wait = port ->
                requireNonNull(waits.get(subnet.arbitration().kind(port))) / slowing(port, share.applyAsDouble(port));
        return delay(routes, needs.get(lane).largest(), wait, share);
    }

    /** What a lane gets of a port whose link runs at a share of its rate. */
    public double rateAt(int port, int lane, double share) {
        return slowing(port, share) * rate(subnet.arbitration().kind(port), lane);
    }

    private double slowing(int port, double share) {
        return Math.min(1, share * hardware.linkRate(port) / hardware.sendRate(port));
    }

    private List<Integer> ports(PortKind kind) {
        return requireNonNull(subnet.arbitration().kinds().get(kind));
    }

    private String link(PortKind kind) {
        return subnet.network().linkName(ports(kind).get(0));
    }

    /** Rejects tables that cannot be made, have mistakes, or miss a guarantee. */
    public SubnetTables check(ProblemSite qosSite) {
        ProblemSite.checkAll(tables.keySet().stream()
                .<Runnable>map(kind -> () -> {
                    checkSum(kind, qosSite);
                    if (requireNonNull(tables.get(kind)).isEmpty()) {
                        throw unfillable(kind, qosSite);
                    }
                    new ArbitrationTableRules(subnet, kind, tables(kind), needs, qosSite).check();
                })
                .toList());
        ArbitrationTableRules.checkPriorities(subnet, this, qosSite);
        ProblemSite.checkAll(IntStream.range(0, qos.levels().size())
                .<Runnable>mapToObj(i -> () -> checkLevel(
                        qos.levels().get(i),
                        QosSchema.OF_LEVEL.in(QosSchema.LEVELS.in(qosSite).at(i))))
                .toList());
        return this;
    }

    private void checkSum(PortKind kind, ProblemSite qosSite) {
        double promised = needs.stream().mapToDouble(LaneDemand::rate).sum();
        if (promised > kind.rate() * LaneGuarantees.SLACK) {
            throw qosSite.reject(
                    Rule.BANDWIDTH_NOT_MET,
                    "the levels' bandwidths come to %s, but %s carries %s"
                            .formatted(DataRates.format(promised), link(kind), DataRates.format(kind.rate())),
                    "a bandwidth must hold on every link");
        }
    }

    private RejectedException unfillable(PortKind kind, ProblemSite qosSite) {
        ProblemSite site = QosSchema.AUTO.in(QosSchema.SETTINGS.in(qosSite));
        if (needs.size() > kind.capacity() && needs.stream().noneMatch(LaneDemand::isGuaranteed)) {
            return site.reject(
                    Rule.TABLE_TOO_LONG,
                    "%d lanes do not fit a table of %d entries".formatted(needs.size(), kind.capacity()),
                    "use fewer lanes, or state the hardware's `table_capacity`");
        }
        List<LaneDemand> patient = needs.stream()
                .map(need -> need.withMaxWait(Double.POSITIVE_INFINITY))
                .toList();
        boolean forDeadlines = subnet.arbitration().tables(kind, patient).isPresent();
        return site.reject(
                forDeadlines ? Rule.DEADLINE_NOT_MET : Rule.BANDWIDTH_NOT_MET,
                "no tables of %d entries were found that meet the %s at %s, which carries %s"
                        .formatted(
                                kind.capacity(),
                                forDeadlines ? "deadlines" : "bandwidths",
                                link(kind),
                                DataRates.format(kind.rate())),
                "ask for less, or state the hardware's `table_capacity`"
                        + (needs.stream().anyMatch(need -> need.smallest() < need.largest())
                                ? "; a lane is judged by its smallest packets"
                                : ""));
    }

    private void checkLevel(Qos.Level level, ProblemSite site) {
        int lane = level.lane();
        LaneDemand need = needs.get(lane);
        String packets = "with its packets of " + (need.smallest() - hardware.overhead()) + " B";
        for (PortKind kind : level.bandwidth() > 0 ? tables.keySet() : Set.<PortKind>of()) {
            if (rate(kind, lane) * LaneGuarantees.SLACK < need.rate()) {
                throw QosSchema.BANDWIDTH
                        .in(site)
                        .reject(
                                Rule.BANDWIDTH_NOT_MET,
                                "the lane of `%s` needs %s, but %s gets %s of %s while the others saturate it"
                                        .formatted(
                                                level.name(),
                                                DataRates.format(need.rate()),
                                                packets,
                                                DataRates.format(rate(kind, lane)),
                                                link(kind)),
                                guarantees(kind).rate(lane) >= need.rate()
                                        ? "the buffer is too small for the link's round trip"
                                        : "give it more weight, or write `arbitration = auto`");
            }
        }
        if (level.bandwidth() > 0) {
            checkAgainstBorrowers(level, QosSchema.BANDWIDTH.in(site));
        }
        double delay = Double.isFinite(level.deadline()) ? worstDelay(lane) : 0;
        if (delay > level.deadline() * LaneGuarantees.SLACK) {
            throw QosSchema.DEADLINE
                    .in(site)
                    .reject(
                            Rule.DEADLINE_NOT_MET,
                            "`%s` can take %s on its longest route, waiting up to %s at a port, but its deadline is %s"
                                    .formatted(
                                            level.name(),
                                            Clock.PICOSECONDS.format(delay),
                                            Clock.PICOSECONDS.format(worstWait(lane)),
                                            Clock.PICOSECONDS.format(level.deadline())),
                            "put its lane in the high table or in more entries, or lower the `mtu`");
        }
    }

    /** Guarantees count shared lanes as idle, which they are not while another lane borrows them. */
    private void checkAgainstBorrowers(Qos.Level level, ProblemSite site) {
        int lane = level.lane();
        IntStream.range(0, needs.size())
                .filter(other -> other != lane
                        && !needs.get(other).isIdle()
                        && qos.lanes().get(other).threshold().borrows())
                .findFirst()
                .ifPresent(borrower -> {
                    List<LaneDemand> onLoan = IntStream.range(0, needs.size())
                            .mapToObj(other -> needs.get(qos.lanes().get(other).shared() ? borrower : other))
                            .toList();
                    double least = tables.keySet().stream()
                            .mapToDouble(kind -> new LaneGuarantees(tables(kind), onLoan, kind.rate()).rate(lane))
                            .min()
                            .orElse(Double.POSITIVE_INFINITY);
                    if (least * LaneGuarantees.SLACK < needs.get(lane).rate()) {
                        site.report(
                                Rule.BORROWING_UNDERCUTS_GUARANTEE,
                                "while `%s` borrows, the lane of `%s` gets only %s"
                                        .formatted(
                                                qos.lanes().get(borrower).name(),
                                                level.name(),
                                                DataRates.format(least)),
                                "give the shared lanes less weight");
                    }
                });
    }
}
