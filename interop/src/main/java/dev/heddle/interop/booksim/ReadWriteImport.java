package dev.heddle.interop.booksim;

import dev.heddle.routing.ChannelRange;
import dev.heddle.rule.Rule;
import dev.heddle.workload.traffic.SourceContext;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The requests, or the replies, of one class with {@code use_read_write}. Reads and writes become one traffic. */
final class ReadWriteImport {
    private final BookSimSettings settings;
    private final int index;
    private final String kind;

    /** The kind is {@code request} or {@code reply}. */
    ReadWriteImport(BookSimSettings settings, int index, String kind) {
        this.settings = settings;
        this.index = index;
        this.kind = kind;
    }

    private int whole(String access, String key, int least, int most) {
        return settings.whole(settings.get(access + "_" + kind + "_" + key).item(index), least, most);
    }

    /** The share of {@code read} and of {@code write}, unless that is 0. */
    private Map<String, BigDecimal> accesses() {
        BookSimAssignment fraction = settings.get("write_fraction").item(index);
        // In a batch, BookSim does not read the fraction.
        BigDecimal writes =
                settings.get("sim_type").value().equals("batch") ? new BigDecimal("0.5") : settings.number(fraction);
        if (writes.signum() < 0 || writes.compareTo(BigDecimal.ONE) > 0) {
            throw settings.diagnostics.reject(
                    Rule.OUT_OF_RANGE,
                    fraction.place(),
                    "`write_fraction` must be from 0 to 1, but is " + fraction.value(),
                    "");
        }
        Map<String, BigDecimal> shares =
                new TreeMap<>(Map.of("read", BigDecimal.ONE.subtract(writes), "write", writes));
        shares.values().removeIf(share -> share.signum() == 0);
        return shares;
    }

    int size(String access) {
        return whole(access, "size", 1, SourceContext.MAX_FLITS);
    }

    /** The weight of each size. */
    Map<Integer, BigDecimal> sizes() {
        return accesses().entrySet().stream()
                .collect(Collectors.toMap(
                        access -> size(access.getKey()), Map.Entry::getValue, BigDecimal::add, LinkedHashMap::new));
    }

    /** Refuses reads and writes that go separate ways. */
    int subnet(int subnets) {
        List<Integer> used = accesses().keySet().stream()
                .map(access -> whole(access, "subnet", 0, subnets - 1))
                .distinct()
                .toList();
        if (used.size() > 1) {
            throw settings.unsupported(
                    settings.get("write_" + kind + "_subnet"), "it models reads and writes on the same subnet");
        }
        return used.get(0);
    }

    /** From the lowest to the highest that reads or writes use. */
    ChannelRange channels() {
        int last = settings.whole("num_vcs", 1, ChannelRange.MAX_CHANNELS) - 1;
        List<ChannelRange> ranges = accesses().keySet().stream()
                .map(access -> {
                    int first = whole(access, "begin_vc", 0, last);
                    return new ChannelRange(first, whole(access, "end_vc", first, last));
                })
                .distinct()
                .toList();
        ChannelRange both = new ChannelRange(
                ranges.stream().mapToInt(ChannelRange::first).min().orElseThrow(),
                ranges.stream().mapToInt(ChannelRange::last).max().orElseThrow());
        if (ranges.size() > 1) {
            settings.caveat(
                    settings.get("write_" + kind + "_begin_vc"),
                    "in the model, a read's %s and a write's share the channels %d to %d"
                            .formatted(kind, both.first(), both.last()),
                    "");
        }
        return both;
    }
}
