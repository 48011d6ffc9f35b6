package dev.heddle.interop.booksim;

import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Field;
import dev.heddle.value.Value.Sequence;
import dev.heddle.value.Value.Term;
import dev.heddle.workload.traffic.SourceContext;
import dev.heddle.workload.traffic.SyntheticWorkload;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the sources of one of BookSim's classes create, as the properties of a {@code traffic}. */
final class TrafficImport {
    private static final MathContext DIGITS = new MathContext(12);

    private static final Map<String, String> PLAIN_PATTERNS = Map.of(
            "uniform",
            "uniform",
            "bitcomp",
            "bit_complement",
            "bitrev",
            "bit_reversal",
            "shuffle",
            "shuffle",
            "transpose",
            "transpose",
            "diagonal",
            "diagonal",
            "asymmetric",
            "asymmetric",
            "bad_dragon",
            "next_group");
    private static final List<String> OTHER_PATTERNS =
            List.of("tornado", "neighbor", "randperm", "hotspot", "background");

    private final BookSimSettings settings;
    private final int index;
    private final double hosts;

    TrafficImport(BookSimSettings settings, int index, double hosts) {
        this.settings = settings;
        this.index = index;
        this.hosts = hosts;
    }

    private BookSimAssignment own(String key) {
        BookSimAssignment list = settings.get(key);
        if (list.items().size() > Integer.parseInt(settings.get("classes").value())) {
            settings.caveat(
                    list,
                    "this list has one item per class, so BookSim reads no more than `classes` of them, and so does the model",
                    "a mix within one class is written `{{1,9}}`");
        }
        return list.item(index);
    }

    /** The weight of each size. */
    Map<Integer, BigDecimal> sizes() {
        List<BookSimAssignment> sizes = own("packet_size").items();
        return IntStream.range(0, sizes.size())
                .boxed()
                .collect(Collectors.toMap(
                        i -> settings.whole(sizes.get(i), 1, SourceContext.MAX_FLITS),
                        i -> BigDecimal.valueOf(
                                settings.whole(own("packet_size_rate").item(i), 1, SourceContext.MAX_FLITS)),
                        BigDecimal::add,
                        LinkedHashMap::new));
    }

    static double mean(Map<Integer, BigDecimal> sizes) {
        return sizes.entrySet().stream()
                        .mapToDouble(size -> size.getKey() * size.getValue().doubleValue())
                        .sum()
                / sizes.values().stream().mapToDouble(BigDecimal::doubleValue).sum();
    }

    static Field packet(Map<Integer, BigDecimal> sizes) {
        List<Value.Pair> mix = sizes.entrySet().stream()
                .map(size -> new Value.Pair(
                        Quantity.of(size.getKey(), Unit.FLITS), new Quantity(size.getValue(), Unit.NONE)))
                .toList();
        return SyntheticWorkload.PACKET.is(mix.size() == 1 ? mix.get(0).key() : new Sequence(List.copyOf(mix)));
    }

    /**
     * @param countedFlits what a packet counts for in a rate that is given in flits
     * @param subnets that share the packets
     */
    List<Field> properties(Map<Integer, BigDecimal> sizes, double countedFlits, int subnets) {
        boolean isBatch = settings.get("sim_type").value().equals("batch");
        Quantity load = isBatch
                ? Quantity.of(1)
                : load(mean(sizes) / (settings.flag("injection_rate_uses_flits") ? countedFlits : 1) / subnets);
        List<Field> fields = new ArrayList<>(List.of(
                SyntheticWorkload.PATTERN.is(settings.from(own("traffic"), pattern(own("traffic")))),
                SyntheticWorkload.LOAD.is(load),
                packet(sizes)));
        if (!isBatch) {
            bursts(load.amount().doubleValue() / mean(sizes))
                    .ifPresent(arrivals -> fields.add(SyntheticWorkload.ARRIVALS.is(arrivals)));
            return fields;
        }
        if (!settings.get("classes").value().equals("1")) {
            throw settings.unsupported(settings.get("classes"), "it models a batch of one class");
        }
        fields.add(SyntheticWorkload.ARRIVALS.is(Term.of("periodic")));
        BookSimAssignment size = settings.get("batch_size");
        boolean countsReplies = own("use_read_write").value().equals("1");
        if (countsReplies) {
            settings.caveat(
                    size,
                    "BookSim counts a node's replies towards its batch, so each host of the model sends half as many requests",
                    "");
        }
        fields.add(SyntheticWorkload.BATCH.is(settings.from(
                size,
                Quantity.of(
                        (settings.whole(size, 1, 1 << 30) + (countsReplies ? 1 : 0)) / (countsReplies ? 2 : 1),
                        Unit.PACKETS))));
        if (!settings.get("max_outstanding_requests").value().equals("0")) {
            fields.add(SyntheticWorkload.OUTSTANDING.is(
                    settings.quantity(settings.get("max_outstanding_requests"), Unit.PACKETS)));
        }
        return fields;
    }

    /** BookSim counts packets per cycle unless told otherwise; Heddle always counts flits. */
    private Quantity load(double flitsPerCount) {
        BookSimAssignment rate = own("injection_rate");
        BigDecimal flits = settings.number(rate).multiply(BigDecimal.valueOf(flitsPerCount), DIGITS);
        if (flits.compareTo(BigDecimal.ONE) > 0) {
            settings.caveat(
                    rate,
                    "%s offers %s flits per cycle, more than a link carries; the model offers 1"
                            .formatted(rate, flits.stripTrailingZeros().toPlainString()),
                    "the rate counts packets unless `injection_rate_uses_flits = 1`");
        }
        return settings.from(rate, new Quantity(flits.min(BigDecimal.ONE), Unit.NONE));
    }

    /** Two of the three burst figures are given, and the third follows from the rate. */
    private Optional<Value> bursts(double packetRate) {
        BookSimAssignment process = own("injection_process");
        if (process.value().equals("bernoulli")) {
            return Optional.empty();
        }
        List<BookSimAssignment> arguments = process.arguments();
        if (!process.name().equals("on_off") || arguments.size() > 3) {
            throw settings.unsupported(process, "it models `bernoulli`, and `on_off` without initial states");
        }
        List<String> keys = List.of("burst_alpha", "burst_beta", "burst_r1");
        double[] given = IntStream.range(0, 3)
                .mapToDouble(i -> settings.number(i < arguments.size() ? arguments.get(i) : settings.get(keys.get(i)))
                        .doubleValue())
                .toArray();
        double turnOn = given[0] < 0 ? given[1] * packetRate / (given[2] - packetRate) : given[0];
        double turnOff = given[1] < 0 ? given[0] * (given[2] - packetRate) / packetRate : given[1];
        if (DoubleStream.of(given).filter(figure -> figure < 0).count() != 1
                || !(turnOn >= 1e-9 && turnOn <= 1 && turnOff >= 0 && turnOff <= 1)) {
            throw settings.diagnostics.reject(
                    Rule.OUT_OF_RANGE,
                    process.place(),
                    "these burst settings describe no source at this rate",
                    "give two of `burst_alpha`, `burst_beta` and `burst_r1`, each from 0 to 1, and set the third to -1.0");
        }
        return turnOff < 1e-9
                ? Optional.empty()
                : Optional.of(settings.from(
                        process,
                        Term.of("on_off", new Field("on", meanCycles(turnOff)), new Field("off", meanCycles(turnOn)))));
    }

    private static Quantity meanCycles(double leavingProbability) {
        return new Quantity(BigDecimal.valueOf(1 / leavingProbability).round(DIGITS), Unit.CYCLES);
    }

    private Term pattern(BookSimAssignment traffic) {
        String plain = PLAIN_PATTERNS.get(traffic.value());
        if (plain != null) {
            return Term.of(plain);
        }
        return switch (traffic.name()) {
            case "tornado", "neighbor" -> digitShift(traffic);
            case "randperm" -> permutation(traffic);
            case "hotspot" -> hotspot(traffic);
            case "background" -> new Term("background", listedHosts(traffic, 1), List.of());
            default ->
                throw settings.unsupported(
                        traffic,
                        Stream.concat(PLAIN_PATTERNS.keySet().stream(), OTHER_PATTERNS.stream())
                                .toList());
        };
    }

    private Term digitShift(BookSimAssignment traffic) {
        List<BookSimAssignment> arguments = traffic.arguments();
        List<String> keys = List.of("k", "n", "xr");
        int[] given = IntStream.range(0, 3)
                .map(i -> settings.whole(
                        i < arguments.size() ? arguments.get(i) : settings.get(keys.get(i)), 1, Network.MAX_NODES))
                .toArray();
        long radix = (long) given[0] * given[2];
        if (Math.pow((double) radix, given[1]) != hosts || radix == 1) {
            throw settings.unsupported(
                    traffic, "the pattern has (k * xr)^n addresses, which must be the number of nodes");
        }
        boolean usual = arguments.isEmpty()
                && Set.of("mesh", "torus", "fattree")
                        .contains(settings.get("topology").value());
        return usual
                ? Term.of(traffic.name())
                : Term.of(
                        traffic.name(),
                        new Field("radices", new Sequence(Collections.nCopies(given[1], Quantity.of(radix)))));
    }

    private Term permutation(BookSimAssignment traffic) {
        settings.caveat(
                traffic,
                "Heddle draws another permutation from this seed than BookSim does",
                "compare the means over several values of `perm_seed`");
        return Term.of(
                "random_permutation",
                new Field(
                        "seed",
                        settings.quantity(
                                traffic.arguments().isEmpty()
                                        ? settings.get("perm_seed")
                                        : traffic.arguments().get(0),
                                Unit.NONE)));
    }

    private Term hotspot(BookSimAssignment traffic) {
        List<Value> targets = listedHosts(traffic, 2);
        if (traffic.arguments().size() == 1 || targets.size() == 1) {
            return new Term("hotspot", targets, List.of());
        }
        List<Value> weights = IntStream.range(0, targets.size())
                .<Value>mapToObj(
                        i -> settings.quantity(traffic.arguments().get(1).item(i), Unit.NONE))
                .toList();
        return new Term("hotspot", targets, List.of(new Field("weights", new Sequence(weights))));
    }

    /** The nodes are the first argument alone, so a list of them needs two pairs of braces. */
    private List<Value> listedHosts(BookSimAssignment traffic, int argumentsRead) {
        List<BookSimAssignment> arguments = traffic.arguments();
        if (arguments.isEmpty() || arguments.get(0).value().contains("-")) {
            throw settings.unsupported(traffic, "name the nodes, as in `" + traffic.name() + "({{0,5}})`");
        }
        if (arguments.size() > argumentsRead
                || (arguments.size() > 1 && arguments.get(0).items().size() == 1)) {
            settings.caveat(
                    traffic,
                    "BookSim reads only `%s` as the nodes here, and so does the model"
                            .formatted(arguments.get(0).value()),
                    "several nodes are written `" + traffic.name() + "({{0,5}})`");
        }
        return arguments.get(0).items().stream()
                .<Value>map(node -> settings.quantity(node, Unit.NONE))
                .toList();
    }
}
