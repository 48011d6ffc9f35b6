package dev.heddle.dsl.lowering;

import dev.heddle.dsl.model.Named;
import dev.heddle.dsl.model.PolicyProfile;
import dev.heddle.dsl.model.Setting;
import dev.heddle.infiniband.policy.PolicySchema;
import dev.heddle.value.Value;
import java.util.List;
import java.util.function.BiFunction;

/** Lowers a policy. Levels, partitions and hosts stay names, which the runtime resolves. */
public final class PolicyLowering {
    private PolicyLowering() {}

    public static Value.Block lower(PolicyProfile policy, Lowering lowering) {
        BiFunction<Named, List<Setting>, Value> block = (named, settings) -> lowering.block(
                named,
                lowering.name(PolicySchema.NAME, named),
                lowering.settings(PolicySchema.SETTINGS, named, settings));
        return lowering.block(
                policy,
                lowering.name(PolicySchema.NAME, policy),
                lowering.settings(PolicySchema.SETTINGS, policy, policy.getSettings()),
                Lowering.list(
                        PolicySchema.PARTITIONS,
                        policy.getPartitions(),
                        partition -> block.apply(partition, partition.getSettings())),
                Lowering.list(
                        PolicySchema.APPLICATIONS,
                        policy.getApplications(),
                        application -> block.apply(application, application.getSettings())));
    }
}
