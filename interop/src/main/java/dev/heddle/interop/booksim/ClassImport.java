package dev.heddle.interop.booksim;

import dev.heddle.engine.flit.state.FlowClass;
import dev.heddle.routing.ChannelRange;
import dev.heddle.topology.Network;
import dev.heddle.value.Quantity;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Field;
import dev.heddle.value.Value.Term;
import dev.heddle.workload.reply.ReplyWorkload;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One of BookSim's classes as the traffics of one subnet: one, or with {@code use_read_write} its requests and replies. */
final class ClassImport {
    private static final Set<String> OWN_INVERSE = Set.of("uniform", "bitcomp", "bitrev", "transpose");

    private final BookSimSettings settings;
    private final int index;
    private final TrafficImport sources;
    private final int subnets;

    /** A traffic of the model. */
    record Traffic(String name, List<Field> properties, ChannelRange channels) {}

    ClassImport(BookSimSettings settings, int index, double hosts) {
        this.settings = settings;
        this.index = index;
        sources = new TrafficImport(settings, index, hosts);
        subnets = settings.whole("subnets", 1, Network.MAX_RADIX);
    }

    List<Traffic> traffics() {
        if (settings.whole(settings.get("use_read_write").item(index), 0, 1) == 1) {
            return requestsAndReplies();
        }
        if (subnets > 1) {
            requireOpenLoop();
            settings.caveat(
                    settings.get("subnets"),
                    "the model is one of the %d subnets, with its share of the load".formatted(subnets),
                    "multiply `accepted` by " + subnets);
        }
        Map<Integer, BigDecimal> sizes = sources.sizes();
        return List.of(traffic("Class", sources.properties(sizes, TrafficImport.mean(sizes), subnets), allChannels()));
    }

    private List<Traffic> requestsAndReplies() {
        ReadWriteImport requests = new ReadWriteImport(settings, index, "request");
        ReadWriteImport replies = new ReadWriteImport(settings, index, "reply");
        // BookSim's own figure for the flits of a transaction, rounded down as there.
        int transaction = Stream.of(requests, replies)
                        .mapToInt(kind -> kind.size("read") + kind.size("write"))
                        .sum()
                / 2;
        if (requests.subnet(subnets) == replies.subnet(subnets)) {
            settings.caveat(
                    settings.get("use_read_write"),
                    "a host of BookSim sends one packet at a time, replies first; one of the model sends requests and replies side by side",
                    "expect the two to differ at overload");
            return List.of(
                    traffic("Requests", sources.properties(requests.sizes(), transaction, 1), requests.channels()),
                    traffic(
                            "Replies",
                            List.of(
                                    ReplyWorkload.ANSWERS.is(Term.of("Requests" + index)),
                                    TrafficImport.packet(replies.sizes())),
                            replies.channels()));
        }
        requireOpenLoop();
        boolean takesReplies =
                OWN_INVERSE.contains(settings.get("traffic").item(index).value())
                        && TrafficImport.mean(replies.sizes()) > TrafficImport.mean(requests.sizes());
        ReadWriteImport taken = takesReplies ? replies : requests;
        settings.caveat(
                settings.get("subnets"),
                "the model is the subnet of the "
                        + (takesReplies ? "replies, as if every request arrived" : "requests"),
                "");
        return List.of(traffic(
                takesReplies ? "Replies" : "Requests",
                sources.properties(taken.sizes(), transaction, 1),
                taken.channels()));
    }

    private void requireOpenLoop() {
        if (settings.get("sim_type").value().equals("batch")) {
            throw settings.unsupported(settings.get("subnets"), "it models a batch on one subnet");
        }
    }

    private ChannelRange allChannels() {
        return ChannelRange.all(settings.whole("num_vcs", 1, ChannelRange.MAX_CHANNELS));
    }

    private Traffic traffic(String stem, List<Field> properties, ChannelRange channels) {
        List<Field> all = new ArrayList<>(properties);
        if (!channels.equals(allChannels())) {
            all.add(FlowClass.CHANNELS.is(settings.from(
                    settings.get("use_read_write"),
                    new Value.Sequence(IntStream.rangeClosed(channels.first(), channels.last())
                            .<Value>mapToObj(Quantity::of)
                            .toList()))));
        }
        if (goesFirst()) {
            all.add(FlowClass.PRIORITY.is(Term.of("high")));
        }
        return new Traffic(stem + index, all, channels);
    }

    private boolean goesFirst() {
        BookSimAssignment scheme = settings.get("priority");
        if (!Set.of("none", "class").contains(scheme.value())) {
            throw settings.unsupported(scheme, List.of("none", "class"));
        }
        if (scheme.value().equals("class")) {
            settings.requireValues(Map.of("vc_priority_donation", "0"));
        }
        BookSimAssignment stated = settings.get("class_priority");
        List<Integer> priorities = IntStream.range(
                        0, Integer.parseInt(settings.get("classes").value()))
                .mapToObj(i -> settings.whole(stated.item(i), 0, Integer.MAX_VALUE))
                .toList();
        if (scheme.value().equals("class") && priorities.stream().distinct().count() > 2) {
            throw settings.unsupported(stated, "it models two priorities");
        }
        return scheme.value().equals("class") && priorities.get(index) > Collections.min(priorities);
    }
}
