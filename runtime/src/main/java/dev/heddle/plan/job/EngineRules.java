package dev.heddle.plan.job;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.StudySchema;
import dev.heddle.engine.PreparedFabric;
import dev.heddle.engine.packet.PacketFabric;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.throttle.ThrottleCatalog;
import java.util.List;
import java.util.Optional;

/** Refuses an experiment that its {@code engine} cannot model. */
public final class EngineRules {
    private static final String USE_PACKETS = "leave `engine` out, so that packets are simulated";

    private EngineRules() {}

    /** The site is the experiment's. */
    public static void check(Settings experiment, PreparedFabric fabric, ProblemSite site) {
        Settings properties = experiment.get(StudySchema.SETTINGS);
        ProblemSite engine = ExperimentSchema.ENGINE.in(StudySchema.SETTINGS.in(site));
        Optional<ExperimentSchema.EngineKind> kind = properties.find(ExperimentSchema.ENGINE);
        if (kind.isPresent() && (kind.get() == ExperimentSchema.EngineKind.FLIT) == (fabric instanceof PacketFabric)) {
            throw fabric instanceof PacketFabric
                    ? engine.reject(
                            Rule.ENGINE_MISMATCH, "an InfiniBand fabric has no flits", "write `packet` or `flow`")
                    : engine.reject(
                            Rule.ENGINE_MISMATCH,
                            "this engine runs only InfiniBand fabrics",
                            "give the fabric a `standard`, or leave `engine` out");
        }
        if (JobPlan.usesFlowEngine(experiment)) {
            checkFlowEngine(experiment, (PacketFabric) fabric, site);
        }
    }

    private static void checkFlowEngine(Settings experiment, PacketFabric fabric, ProblemSite site) {
        Settings properties = experiment.get(StudySchema.SETTINGS);
        ProblemSite settings = StudySchema.SETTINGS.in(site);
        ProblemSite engine = ExperimentSchema.ENGINE.in(settings);
        ProblemSite.checkAll(List.of(
                refuse(
                        !experiment.get(ExperimentSchema.TRAFFICS).isEmpty(),
                        ExperimentSchema.TRAFFICS.in(site).at(0),
                        "a traffic, which is made of packets"),
                refuse(
                        properties
                                .find(ExperimentSchema.THROTTLE)
                                .filter(throttle -> !throttle.equals(ThrottleCatalog.NONE))
                                .isPresent(),
                        ExperimentSchema.THROTTLE.in(settings),
                        "a throttle, which holds packets back"),
                refuse(
                        properties.has(ExperimentSchema.INTERVAL),
                        ExperimentSchema.INTERVAL.in(settings),
                        "time series of packets"),
                refuse(
                        properties.get(ExperimentSchema.WARMUP) > 0,
                        ExperimentSchema.WARMUP.in(settings),
                        "a warm-up, which only leaves packets uncounted"),
                refuse(
                        fabric.qos().lanes().stream()
                                .anyMatch(lane -> lane.threshold().borrows()),
                        engine,
                        "the borrowing of lanes, which follows their backlogs"),
                refuse(
                        fabric.routing().isAdaptive() && fabric.routing().maxCandidates() == 1,
                        engine,
                        "a routing that compares the backlogs of the ports that it draws")));
    }

    private static Runnable refuse(boolean isPresent, ProblemSite site, String what) {
        return () -> {
            if (isPresent) {
                throw site.reject(Rule.ENGINE_MISMATCH, "the flow engine cannot model " + what, USE_PACKETS);
            }
        };
    }
}
