package dev.heddle.engine.packet;

import dev.heddle.Models;
import dev.heddle.RandomFabrics;
import dev.heddle.Subnets;
import dev.heddle.fault.RandomSchedules;
import dev.heddle.plan.ExperimentPlan;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Small InfiniBand experiments of every kind, drawn from a seed. Their sources stop after {@value #SENDING_NS} ns. */
final class RandomSubnets {
    static final int SENDING_NS = 20_000;

    private final RandomFabrics draw;
    private final long seed;
    private final String fabric;
    private final boolean hasLevels;
    private final String controls;
    private final String[] traffics;

    RandomSubnets(long seed) {
        this.seed = seed;
        draw = new RandomFabrics(seed);
        boolean hasFaults = draw.between(0, 2) == 0;
        hasLevels = draw.between(0, 2) == 0;
        String plain = withQos(withRouting(draw.fabric(4, false, hardware()), hasFaults));
        fabric = hasFaults ? withFaults(plain) : plain;
        String throttle = draw.between(0, 1) == 0
                ? "none"
                : draw.oneOf("probabilistic", "fault_following", "self_tuning", "congestion_control");
        controls = "'throttle': '" + throttle + "'" + (hasFaults ? ", 'faults': 'X'" : "");
        traffics =
                IntStream.range(0, draw.between(1, 2)).mapToObj(this::traffic).toArray(String[]::new);
    }

    private String hardware() {
        return Subnets.standard("'lanes': 15, 'mtu': '1 KiB'")
                + ", 'hosts': {'speed': '%s'%s}"
                        .formatted(
                                draw.oneOf("EDR", "EDR", "EDR", "QDR", "NDR"),
                                draw.oneOf("", "", "", ", 'injection_limit': '20 Gbps'"))
                + ", 'switches': {'buffer': '%s packets', 'latency': '%s ns'}"
                        .formatted(draw.oneOf("2", "4", "16", "64"), draw.oneOf("0", "100", "100"))
                + ", 'links': {'length': '%s m'}".formatted(draw.oneOf("0.5", "2", "100"));
    }

    private String withRouting(String drawn, boolean hasFaults) {
        return hasFaults || draw.between(0, 3) == 0
                ? drawn.replaceFirst(
                        "'routing': '\\w+'", "'routing': '" + draw.oneOf("up_down", "adaptive", "fault_tolerant") + "'")
                : drawn;
    }

    private String withQos(String drawn) {
        String thresholds = Subnets.thresholds(
                draw.oneOf("none", "static(1 packet)"), draw.oneOf("none", "dynamic(2 packets, 1 us)"));
        return hasLevels
                ? Subnets.withQos(drawn, List.of("", ""), 1, Subnets.tables("0:8", "1:40,2:64", 1) + ", " + thresholds)
                : drawn;
    }

    private String withFaults(String drawn) {
        List<String> random = Stream.of("link", "switch", "host")
                .map(kind -> RandomSchedules.random(
                        kind,
                        "'mtbf': '%d ns', 'repair_after': '%d ns'"
                                .formatted(draw.between(2000, 20_000), draw.between(50, 5000))))
                .toList();
        return RandomSchedules.on(
                drawn,
                "'seed': " + (seed & 0xFFFF) + ", 'subnet_manager_delay': '" + draw.oneOf("0", "900") + " ns'",
                List.of(),
                random);
    }

    private String traffic(int index) {
        return "'load': %s, 'pattern': '%s', 'packet': %s, 'arrivals': %s, 'stop': '%d ns'%s%s"
                .formatted(
                        draw.oneOf("0.05", "0.3", "0.6", "1"),
                        draw.oneOf("uniform", "tornado"),
                        draw.oneOf("'1 KiB'", "['64 B', '1 KiB']"),
                        draw.oneOf("'poisson'", Models.call("ge", 4), Models.call("periodic", true)),
                        SENDING_NS,
                        draw.oneOf("", "", ", 'source_queue': '2 packets'"),
                        hasLevels ? ", 'level': 'S" + index + "'" : "");
    }

    /** Its window ends at the same time whatever the warm-up, since random faults are drawn up to then. */
    ExperimentPlan plan(int warmupNs, String properties) {
        return Models.plan(
                fabric,
                controls
                        + ", 'warmup': '%d ns', 'measure': '%d ns'".formatted(warmupNs, SENDING_NS - warmupNs)
                        + properties,
                traffics);
    }
}
