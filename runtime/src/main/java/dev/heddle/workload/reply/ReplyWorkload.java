package dev.heddle.workload.reply;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.value.Dimension;
import dev.heddle.value.MeasurementWindow;
import dev.heddle.workload.traffic.PacketStream;
import dev.heddle.workload.traffic.SourceContext;
import dev.heddle.workload.traffic.SyntheticWorkload;
import dev.heddle.workload.traffic.WeightedChoice;
import dev.heddle.workload.traffic.Workload;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;

/** Traffic that answers each packet of another, from its destination back to its source. */
public final class ReplyWorkload extends Workload {
    public static final Parameter<String> ANSWERS = Parameter.required(
            "answers",
            ValueTypes.NAME,
            "An earlier traffic, each of whose packets this one answers on arrival. It excludes the properties that say when and where to send.");

    public static final Parameter<Long> DELAY = Parameter.optional(
            "delay",
            QuantityTypes.time(0),
            "With `answers`: the time that a host takes to make a reply. It can work on any number at once.");

    /** The index of the traffic that it answers. */
    public final int answered;

    public final long delay;

    private final Workload requests;
    private final WeightedChoice sizes;
    private final int[] senders;

    public ReplyWorkload(
            Settings settings, int answered, Workload requests, SourceContext sourceContext, ProblemSite site) {
        this.answered = answered;
        this.requests = requests;
        delay = settings.find(DELAY).orElse(0L);
        sizes = SyntheticWorkload.sizes(settings, sourceContext, SyntheticWorkload.PACKET.in(site));
        senders = requests.flows()
                .flatMap(flows -> flows.destinations().stream())
                .mapToInt(Integer::intValue)
                .distinct()
                .sorted()
                .toArray();
    }

    public static Schema schema(Dimension clock) {
        return Schema.of(
                        "a traffic with `answers`",
                        ANSWERS,
                        clock == Dimension.CYCLES ? SyntheticWorkload.PACKET : SyntheticWorkload.PAYLOAD,
                        DELAY)
                .advising("the requests decide when and where replies go", SyntheticWorkload.IN_BYTES.names());
    }

    public int drawSize(UniformRandomProvider random) {
        return sizes.pick(random);
    }

    @Override
    public Stream<Flows> flows() {
        return requests.flows()
                .map(flows -> new Flows(/* sources= */ flows.destinations(), /* destinations= */ flows.sources()));
    }

    @Override
    public IntStream senders() {
        return IntStream.of(senders);
    }

    @Override
    public IntStream sizes() {
        return sizes.options();
    }

    @Override
    public OptionalLong end() {
        return requests.end();
    }

    @Override
    public boolean isSteadyThrough(MeasurementWindow window) {
        return requests.isSteadyThrough(window);
    }

    @Override
    public boolean isClosedLoop() {
        return true;
    }

    /** The requests are checked. */
    @Override
    public void checkAgainst(MeasurementWindow window, ProblemSite site) {}

    /** Empty: only a run's requests make replies. */
    @Override
    public PacketStream open(int endpoint, long horizon, UniformRandomProvider random) {
        return new PostedStream();
    }

    @Override
    public boolean sendsTo(int endpoint) {
        return requests.senders().anyMatch(source -> source == endpoint);
    }
}
