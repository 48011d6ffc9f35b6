package dev.heddle.workload.job.collective;

import dev.heddle.api.extension.CollectiveExtension;
import dev.heddle.catalog.CatalogFamily;
import dev.heddle.catalog.ExtensionLoader;
import dev.heddle.workload.job.Work;
import dev.heddle.workload.job.goal.GoalPhase;
import java.util.List;

/** The catalog of the steps of a job's work. */
public final class StepCatalog {
    public static final CatalogFamily<Work> ALL = ExtensionLoader.withEntries(
            new CatalogFamily<>(
                    "step",
                    List.of(
                            PointToPoint.PING_PONG,
                            PointToPoint.STREAM,
                            Exchange.ENTRY,
                            Reductions.ALL_REDUCE,
                            Reductions.ALL_GATHER,
                            Reductions.REDUCE_SCATTER,
                            Broadcast.ENTRY,
                            AllToAll.ENTRY,
                            Barrier.ENTRY,
                            Compute.ENTRY,
                            GoalPhase.ENTRY)),
            CollectiveExtension.class,
            ExtensionCollective::entry);

    private StepCatalog() {}
}
