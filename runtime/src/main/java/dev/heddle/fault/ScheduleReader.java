package dev.heddle.fault;

import dev.heddle.catalog.Settings;
import dev.heddle.metric.Clock;
import dev.heddle.rule.Rejected;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.topology.Network;
import dev.heddle.traffic.Streams;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Plays a declared schedule through once: that draws its random faults, and shows those that contradict another. */
public final class ScheduleReader {
    private final Network network;
    private final Clock clock;
    private final Site site;
    private final Condition condition;
    private final Agenda agenda = new Agenda();
    private final List<Schedule.Step> steps = new ArrayList<>();
    private final Map<Integer, List<Long>> hostChanges = new HashMap<>();
    private boolean consistent = true;

    public ScheduleReader(Network network, Clock clock, Site site) {
        this.network = network;
        this.clock = clock;
        this.site = site;
        condition = new Condition(network);
    }

    /** Random faults that state no end stop at the horizon. */
    public Schedule read(Settings declared, StatedFaults names, long horizon) {
        List<Settings> events = declared.get(FaultSchema.EVENTS);

        List<Fault> stated =
                Site.attemptAll(
                                events.size(),
                                i -> names.read(
                                        events.get(i),
                                        FaultSchema.EVENTS.in(site).at(i)))
                        .stream()
                        .flatMap(List::stream)
                        .toList();
        stated.forEach(this::plan);
        Settings properties = declared.get(FaultSchema.SETTINGS);
        List<Settings> blocks = declared.get(FaultSchema.RANDOM);
        for (int i = 0; i < blocks.size(); i++) {
            RandomFaults drawn = new RandomFaults(
                    blocks.get(i),
                    network,
                    stated,
                    Streams.of(properties.get(FaultSchema.SEED), i),
                    FaultSchema.RANDOM.in(site).at(i));
            drawn.times(horizon).forEach(time -> plan(time, now -> strike(drawn, now)));
        }
        agenda.runUntil(Long.MAX_VALUE);
        if (!consistent) {
            throw new Rejected();
        }
        return new Schedule(
                network,
                List.copyOf(steps),
                Map.copyOf(hostChanges),
                properties.find(FaultSchema.MANAGER_DELAY).orElse(0L));
    }

    private void plan(Fault fault) {
        plan(fault.time(), now -> apply(fault));
    }

    private void plan(long time, LongConsumer work) {
        if (steps.size() + agenda.size() >= FaultSchema.MAX_EVENTS) {
            throw site.reject(
                    Rule.LIMIT_EXCEEDED,
                    String.format(
                            Locale.ROOT, "this schedule has over %,d failures and repairs", FaultSchema.MAX_EVENTS),
                    "lengthen `mtbf`, or give it a `stop`");
        }
        agenda.add(time, work);
    }

    private void strike(RandomFaults drawn, long now) {
        drawn.strike(now, condition).ifPresent(failure -> {
            apply(failure);
            drawn.repairOf(failure).ifPresent(this::plan);
        });
    }

    private void apply(Fault fault) {
        if (fault.action() == Fault.Action.REPAIR
                ? condition.isSound(fault.part())
                : condition.hasFailed(fault.part())) {
            refuse(fault);
            return;
        }
        List<Integer> hosts = Stream.concat(
                        fault.part().hosts().stream(),
                        fault.part().switches().stream()
                                .flatMap(s -> IntStream.of(network.hostsOn(s)).boxed()))
                .distinct()
                .toList();
        List<Boolean> before = hosts.stream().map(condition::isAlive).toList();
        steps.add(new Schedule.Step(fault, condition.apply(fault)));
        IntStream.range(0, hosts.size())
                .filter(i -> condition.isAlive(hosts.get(i)) != before.get(i))
                .forEach(i -> hostChanges
                        .computeIfAbsent(hosts.get(i), first -> new ArrayList<>())
                        .add(fault.time()));
    }

    private void refuse(Fault fault) {
        consistent = false;
        String subject =
                "at " + clock.formatExactly(fault.time()) + ", " + fault.part().name();
        if (fault.action() == Fault.Action.REPAIR) {
            fault.site()
                    .report(
                            Rule.NOTHING_TO_REPAIR,
                            subject + " has neither failed nor been degraded",
                            "let it fail earlier");
        } else {
            fault.site()
                    .report(
                            Rule.ALREADY_FAILED,
                            subject + " has already failed",
                            "repair it first, or remove this line");
        }
    }
}
