package dev.heddle.interop.measurement;

import com.google.common.primitives.Ints;
import dev.heddle.dsl.UsageException;
import dev.heddle.infiniband.link.LinkRate;
import dev.heddle.infiniband.link.LinkSpeed;
import dev.heddle.rule.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a user says of a measurement beside its output, as {@code key=value}. */
final class ImportSettings {
    static final int MOST_HOSTS = 2048;
    static final int MOST_RANKS_PER_HOST = 256;
    static final int MOST_RAILS = 32;

    private static final List<String> KEYS = List.of("program", "table", "speed", "hosts", "ranks_per_host", "rails");
    private static final List<LinkRate> RATES = Stream.of(LinkSpeed.values())
            .flatMap(speed -> IntStream.of(4, 1, 2, 8, 12).mapToObj(width -> new LinkRate(speed, width)))
            .toList();

    private final Map<String, String> values = new HashMap<>();

    ImportSettings(List<String> settings) {
        for (String setting : settings) {
            String[] parts = setting.split("=", 2);
            if (parts.length < 2 || !KEYS.contains(parts[0])) {
                throw new UsageException(
                        "`" + setting + "` is not the key=value of a measurement", Spelling.hint(parts[0], KEYS));
            }
            if (values.put(parts[0], parts[1].toLowerCase(Locale.ROOT)) != null) {
                throw new UsageException("`" + parts[0] + "` is given twice", "");
            }
        }
    }

    Optional<String> program() {
        return Optional.ofNullable(values.get("program"));
    }

    /** Counted from 1. */
    Optional<Integer> table(int tables) {
        return count("table", 1, tables);
    }

    Optional<LinkRate> speed() {
        return Optional.ofNullable(values.get("speed"))
                .map(text -> RATES.stream()
                        .filter(rate -> text.equalsIgnoreCase(rate.toString())
                                || text.equalsIgnoreCase(rate.speed().name()))
                        .findFirst()
                        .orElseThrow(() -> new UsageException(
                                "there is no speed `" + text + "`", "write, for example, speed=HDR or speed=2xHDR")));
    }

    Optional<Integer> hosts() {
        return count("hosts", 2, MOST_HOSTS);
    }

    Optional<Integer> ranksPerHost() {
        return count("ranks_per_host", 1, MOST_RANKS_PER_HOST);
    }

    /** The adapters that each host uses, of which no rank has more than one. */
    Optional<Integer> rails(int ranksPerHost) {
        return count("rails", 1, Math.min(ranksPerHost, MOST_RAILS));
    }

    /** For a test between two ranks, which no setting may contradict. */
    Measurement.Machines pair() {
        if (hosts().orElse(2) != 2
                || ranksPerHost().orElse(1) != 1
                || rails(MOST_RAILS).orElse(1) != 1) {
            throw new UsageException(
                    "this test runs between one rank on each of two hosts",
                    "leave out hosts, ranks_per_host and rails");
        }
        return Measurement.Machines.PAIR;
    }

    private Optional<Integer> count(String key, int least, int most) {
        return Optional.ofNullable(values.get(key))
                .map(text -> Optional.ofNullable(Ints.tryParse(text))
                        .filter(number -> number >= least && number <= most)
                        .orElseThrow(() ->
                                new UsageException("`%s` must be from %d to %d here".formatted(key, least, most), "")));
    }
}
