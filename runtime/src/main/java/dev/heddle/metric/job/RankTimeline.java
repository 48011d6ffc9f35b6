package dev.heddle.metric.job;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.value.Clock;
import dev.heddle.value.Json;
import dev.heddle.workload.job.Job;
import dev.heddle.workload.job.JobTally;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** When one rank of a job did the first steps of a run. Times are in the result's unit. */
public record RankTimeline(String job, int rank, String host, List<Span> spans) {
    private static final int MOST_RANKS = 16;

    /** The step is named as in the model, without its arguments. */
    public record Span(String step, double start, double end) {}

    /** Of up to {@value #MOST_RANKS} ranks from the first to the last, and of the slowest. */
    static List<RankTimeline> of(JobTally tally) {
        int last = tally.job().ranks().count() - 1;
        return IntStream.concat(
                        IntStream.range(0, MOST_RANKS).map(i -> i * last / (MOST_RANKS - 1)),
                        JobReport.slowestRank(tally).stream().mapToInt(JobReport.RankTime::rank))
                .distinct()
                .sorted()
                .mapToObj(rank -> of(tally, rank))
                .toList();
    }

    private static RankTimeline of(JobTally tally, int rank) {
        Job job = tally.job();
        Clock clock = job.ranks().cluster().clock();
        List<Span> spans = new ArrayList<>();
        long previousEnd = 0;
        for (JobTally.Span span : tally.spans()) {
            long start = span.step() == 0 ? span.iterationStart() : previousEnd;
            previousEnd = span.ends()[rank];
            if (previousEnd >= 0) {
                spans.add(new Span(
                        job.steps().get(span.step()).name(), clock.inUnits((double) start), clock.inUnits((double)
                                previousEnd)));
            }
        }
        return new RankTimeline(job.name(), rank, job.ranks().hostName(rank), spans);
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object().put("job", job).put("rank", rank).put("host", host);
        ArrayNode list = json.putArray("spans");
        spans.forEach(span -> list.addArray().add(span.step()).add(span.start()).add(span.end()));
        return json;
    }

    public static RankTimeline of(JsonNode json) {
        return new RankTimeline(
                json.path("job").asText(),
                json.path("rank").asInt(),
                json.path("host").asText(),
                json.path("spans")
                        .valueStream()
                        .map(span -> new Span(
                                span.path(0).asText(),
                                span.path(1).asDouble(),
                                span.path(2).asDouble()))
                        .toList());
    }
}
