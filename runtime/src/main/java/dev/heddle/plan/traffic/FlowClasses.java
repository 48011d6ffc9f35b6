package dev.heddle.plan.traffic;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.JobSchema;
import dev.heddle.configuration.StudySchema;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.engine.flit.state.FlowClass;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.routing.analysis.CreditLoopRule;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.throttle.ThrottleCatalog;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives the traffics on a flit fabric the channels and priorities that they ask for. */
public final class FlowClasses {
    private final FlitFabric fabric;
    private final RoutingAlgorithm algorithm;
    private final RoutingContext context;

    public FlowClasses(FlitFabric fabric, RoutingAlgorithm algorithm, RoutingContext context) {
        this.fabric = fabric;
        this.algorithm = algorithm;
        this.context = context;
    }

    /** The site is the experiment's. */
    public FlitFabric apply(Settings experiment, boolean hasFaults, ProblemSite site) {
        List<Settings> traffics = experiment.get(ExperimentSchema.TRAFFICS).stream()
                .map(traffic -> traffic.get(ExperimentSchema.OF_TRAFFIC))
                .toList();
        if (traffics.stream()
                .noneMatch(traffic -> traffic.has(FlowClass.CHANNELS) || traffic.has(FlowClass.PRIORITY))) {
            return fabric;
        }
        IntFunction<ProblemSite> channelSite = i -> FlowClass.CHANNELS.in(ExperimentSchema.OF_TRAFFIC.in(
                ExperimentSchema.TRAFFICS.in(site).at(i)));
        List<FlowClass> classes =
                ProblemSite.attemptAll(traffics.size(), i -> of(traffics.get(i), hasFaults, channelSite.apply(i)));
        boolean othersUseAll = !JobSchema.of(experiment).isEmpty()
                || !experiment
                        .get(StudySchema.SETTINGS)
                        .find(ExperimentSchema.THROTTLE)
                        .orElse(ThrottleCatalog.NONE)
                        .equals(ThrottleCatalog.NONE);
        List<ChannelRange> used = Stream.concat(
                        classes.stream().map(FlowClass::channels),
                        Stream.of(context.allChannels()).filter(any -> othersUseAll))
                .toList();
        IntStream.range(0, classes.size())
                .filter(i -> traffics.get(i).has(FlowClass.CHANNELS))
                .forEach(i -> requireApart(classes.get(i), used, channelSite.apply(i)));
        return new FlitFabric(fabric.network(), fabric.latency(), fabric.design(), fabric.routing(), classes);
    }

    private FlowClass of(Settings traffic, boolean hasFaults, ProblemSite site) {
        boolean isUrgent = traffic.find(FlowClass.PRIORITY).equals(Optional.of(FlowClass.Priority.HIGH));
        if (!traffic.has(FlowClass.CHANNELS)) {
            return new FlowClass(context.allChannels(), fabric.routing(), isUrgent);
        }
        if (hasFaults) {
            throw site.reject(
                    Rule.CONFLICTING_PROPERTIES,
                    "under `faults`, all traffics share all channels",
                    "remove `channels`");
        }
        List<Integer> listed = traffic.get(FlowClass.CHANNELS);
        ChannelRange range = new ChannelRange(listed.get(0), listed.get(0) + listed.size() - 1);
        if (range.last() >= context.channels()
                || !listed.equals(IntStream.rangeClosed(range.first(), range.last())
                        .boxed()
                        .toList())) {
            throw site.reject(
                    Rule.OUT_OF_RANGE, "`channels` must be a range within 0.." + (context.channels() - 1), "");
        }
        RoutingContext fewer = context.withChannels(listed.size());
        if (!algorithm.choice(fewer).equals(algorithm.choice(context))) {
            throw site.reject(
                    Rule.TOO_FEW_CHANNELS,
                    "these are too few for `%s`, which `auto` chose"
                            .formatted(algorithm.choice(context).orElseThrow()),
                    "give the traffic more channels");
        }
        return new FlowClass(
                range, CreditLoopRule.check(fabric.network(), algorithm.fit(fewer, site), false, site), isUrgent);
    }

    /** Ranges that overlap would mix the classes of channels that a routing keeps apart. */
    private static void requireApart(FlowClass own, List<ChannelRange> used, ProblemSite site) {
        Routing routing = own.routing();
        boolean dividesChannels = routing.classes() > 1 || routing.maxCandidates() > 1;
        used.stream()
                .filter(other -> dividesChannels
                        && !other.equals(own.channels())
                        && other.first() <= own.channels().last()
                        && own.channels().first() <= other.last())
                .findFirst()
                .ifPresent(other -> site.report(
                        Rule.CREDIT_LOOP,
                        "this routing may deadlock, because other packets use the channels %d..%d, and it divides those differently"
                                .formatted(other.first(), other.last()),
                        "give any two traffics the same `channels`, or none in common"));
    }
}
