package dev.heddle.metric.job;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.metric.LinkUtilisation;
import dev.heddle.value.Json;
import dev.heddle.workload.job.JobTally;
import dev.heddle.workload.job.Ranks;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What explains the time of one job in one run. Times are in the result's unit.
 *
 * @param busiestLink of those that it sent over, while it ran; empty if it sent over none
 * @param slowestRank empty if no iteration ended
 * @param unfinished for a job that can never finish: a rank, and what that waits for
 */
public record JobReport(
        String job,
        int ranks,
        Optional<LinkUtilisation.BusyLink> busiestLink,
        Optional<RankTime> slowestRank,
        Optional<String> unfinished) {
    /** The mean time in which a rank got through an iteration. */
    public record RankTime(int rank, String host, double time) {}

    static Optional<RankTime> slowestRank(JobTally tally) {
        Ranks ranks = tally.job().ranks();
        int slowest = IntStream.range(0, ranks.count())
                .reduce((worst, rank) -> tally.timeOf(rank) > tally.timeOf(worst) ? rank : worst)
                .orElseThrow();
        return Optional.of(new RankTime(
                        slowest,
                        ranks.hostName(slowest),
                        ranks.cluster().clock().inUnits(tally.timeOf(slowest))))
                .filter(any -> tally.iterations() > 0);
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object().put("job", job).put("ranks", ranks);
        busiestLink.ifPresent(
                link -> json.putObject("busiest_link").put("link", link.name()).put("utilisation", link.utilisation()));
        slowestRank.ifPresent(rank -> json.putObject("slowest_rank")
                .put("rank", rank.rank())
                .put("host", rank.host())
                .put("time", rank.time()));
        unfinished.ifPresent(wait -> json.put("unfinished", wait));
        return json;
    }

    public static JobReport of(JsonNode json) {
        return new JobReport(
                json.path("job").asText(),
                json.path("ranks").asInt(),
                json.optional("busiest_link")
                        .map(link -> new LinkUtilisation.BusyLink(
                                link.path("link").asText(),
                                link.path("utilisation").asDouble())),
                json.optional("slowest_rank")
                        .map(rank -> new RankTime(
                                rank.path("rank").asInt(),
                                rank.path("host").asText(),
                                rank.path("time").asDouble())),
                json.optional("unfinished").map(JsonNode::asText));
    }
}
