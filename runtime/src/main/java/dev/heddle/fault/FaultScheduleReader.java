package dev.heddle.fault;

import dev.heddle.catalog.Settings;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.value.Clock;
import dev.heddle.value.RandomStreams;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Plays a declared schedule through once: that draws its random faults, and shows those that contradict another. */
public final class FaultScheduleReader {
    private final Network network;
    private final Clock clock;
    private final ProblemSite site;
    private final NetworkCondition condition;
    private final TimedTaskQueue tasks = new TimedTaskQueue();
    private final List<FaultSchedule.Step> steps = new ArrayList<>();
    private final Map<Integer, List<Long>> endpointChanges = new HashMap<>();
    private boolean consistent = true;

    public FaultScheduleReader(Network network, Clock clock, ProblemSite site) {
        this.network = network;
        this.clock = clock;
        this.site = site;
        condition = new NetworkCondition(network);
    }

    /** Random faults that state no end stop at the horizon. */
    public FaultSchedule read(Settings declared, FaultEventResolver names, long horizon) {
        List<Settings> events = declared.get(FaultSchema.EVENTS);

        List<Fault> stated =
                ProblemSite.attemptAll(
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
                    RandomStreams.of(properties.get(FaultSchema.SEED), i),
                    FaultSchema.RANDOM.in(site).at(i));
            drawn.times(horizon).forEach(time -> plan(time, now -> strike(drawn, now)));
        }
        tasks.runUntil(Long.MAX_VALUE);
        if (!consistent) {
            throw new RejectedException();
        }
        return new FaultSchedule(
                network,
                List.copyOf(steps),
                Map.copyOf(endpointChanges),
                properties.find(FaultSchema.MANAGER_DELAY).orElse(0L),
                properties.find(FaultSchema.SET_ASIDE_BUFFER));
    }

    private void plan(Fault fault) {
        plan(fault.time(), now -> apply(fault));
    }

    private void plan(long time, LongConsumer work) {
        if (steps.size() + tasks.size() >= FaultSchema.MAX_EVENTS) {
            throw site.reject(
                    Rule.LIMIT_EXCEEDED,
                    String.format(
                            Locale.ROOT, "this schedule has over %,d failures and repairs", FaultSchema.MAX_EVENTS),
                    "lengthen `mtbf`, or give it a `stop`");
        }
        tasks.add(time, work);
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
        List<Integer> endpoints = Stream.concat(
                        fault.part().hosts().stream()
                                .flatMap(
                                        host -> network.endpointNames().of(host).boxed()),
                        fault.part().switches().stream()
                                .flatMap(s ->
                                        IntStream.of(network.endpointsOn(s)).boxed()))
                .distinct()
                .toList();
        List<Boolean> before = endpoints.stream().map(condition::isAlive).toList();
        steps.add(new FaultSchedule.Step(fault, condition.apply(fault)));
        IntStream.range(0, endpoints.size())
                .filter(i -> condition.isAlive(endpoints.get(i)) != before.get(i))
                .forEach(i -> endpointChanges
                        .computeIfAbsent(endpoints.get(i), first -> new ArrayList<>())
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
