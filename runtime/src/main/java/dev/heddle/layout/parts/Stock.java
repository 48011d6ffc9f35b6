package dev.heddle.layout.parts;

import dev.heddle.catalog.Settings;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Chooses the cheapest parts that fit; of equally cheap ones, the first. Rates are in bytes per picosecond. */
public final class Stock {
    /** So that sums of decimal lengths, and rates such as FDR's 54.5 Gbps, compare as they are written. */
    private static final double LENGTH_TOLERANCE = 1e-9;

    private static final double RATE_TOLERANCE = 1e-3;

    private final String name;
    private final List<Device> switches = new ArrayList<>();
    private final List<Device> adapters = new ArrayList<>();
    private final List<Transceiver> transceivers = new ArrayList<>();
    private final List<StockCable> cables = new ArrayList<>();

    /** A switch or an adapter, with the rate of each of its sockets. */
    public record Device(Part part, int ports, double rate, double units) {
        public boolean carries(double linkRate) {
            return Stock.carries(rate, linkRate);
        }
    }

    private record Transceiver(Part part, double rate, double reach) {}

    private record StockCable(Part part, PartsSchema.Medium medium, double rate, double length, int legs) {}

    public Stock(Settings list, ProblemSite site) {
        name = list.get(PartsSchema.NAME);
        List<Settings> parts = list.get(PartsSchema.PARTS);
        Set<String> names = new HashSet<>();
        ProblemSite.attemptAll(parts.size(), i -> {
            ProblemSite at = PartsSchema.PARTS.in(site).at(i);
            String own = parts.get(i).get(PartsSchema.NAME);
            if (!names.add(own)) {
                throw PartsSchema.NAME.in(at).reject(Rule.DUPLICATE_NAME, "there is already a part `" + own + "`", "");
            }
            add(
                    parts.get(i).get(PartsSchema.KIND),
                    own,
                    parts.get(i).get(PartsSchema.SETTINGS),
                    PartsSchema.SETTINGS.in(at));
            return own;
        });
    }

    private void add(PartsSchema.Kind kind, String own, Settings stated, ProblemSite site) {
        Part part = new Part(
                kind,
                stated.find(PartsSchema.DESCRIPTION).orElse(own),
                stated.find(PartsSchema.PRICE).orElse(0.0),
                stated.get(PartsSchema.POWER));
        switch (kind) {
            case SWITCH, ADAPTER ->
                (kind == PartsSchema.Kind.SWITCH ? switches : adapters)
                        .add(new Device(
                                part,
                                stated.get(PartsSchema.PORTS),
                                stated.get(PartsSchema.RATE),
                                stated.find(PartsSchema.UNITS).orElse(0.0)));
            case TRANSCEIVER ->
                transceivers.add(new Transceiver(part, stated.get(PartsSchema.RATE), stated.get(PartsSchema.REACH)));
            case CABLE -> addCables(part, stated, site);
        }
    }

    private void addCables(Part kind, Settings stated, ProblemSite site) {
        PartsSchema.Medium medium = stated.get(PartsSchema.MEDIUM);
        if (medium != PartsSchema.Medium.FIBRE && !stated.has(PartsSchema.CABLE_RATE)) {
            throw site.reject(
                    Rule.MISSING_PROPERTY,
                    "a copper or optical cable needs `rate`",
                    "add, for example, `rate = 400 Gbps`");
        }
        Set<Double> lengths = new HashSet<>();
        for (Map.Entry<Double, Double> stock : stated.get(PartsSchema.LENGTHS)) {
            Quantity length = Quantity.of(stock.getKey(), Unit.METRES);
            if (!lengths.add(stock.getKey())) {
                throw PartsSchema.LENGTHS.in(site).reject(Rule.REPEATED_PROPERTY, length + " has two prices", "");
            }
            cables.add(new StockCable(
                    new Part(kind.kind(), kind.name() + ", " + length, stock.getValue(), kind.power()),
                    medium,
                    stated.find(PartsSchema.CABLE_RATE).orElse(Double.POSITIVE_INFINITY),
                    stock.getKey(),
                    stated.get(PartsSchema.LEGS)));
        }
    }

    public String name() {
        return name;
    }

    private static boolean carries(double rate, double linkRate) {
        return rate >= linkRate * (1 - RATE_TOLERANCE);
    }

    public Optional<Device> cheapestSwitch(Predicate<Device> fits) {
        return switches.stream()
                .filter(fits)
                .min(Comparator.comparingDouble(one -> one.part().price()));
    }

    /** A list without any stands for hosts that come with their adapters. */
    public boolean hasAdapters() {
        return !adapters.isEmpty();
    }

    /** As many of one kind as serve so many endpoints of a host; none if no kind is fast enough. */
    public List<Part> adaptersFor(int endpoints, double rate) {
        return adapters.stream()
                .filter(adapter -> adapter.carries(rate))
                .map(adapter -> Collections.nCopies((endpoints - 1) / adapter.ports() + 1, adapter.part()))
                .min(Comparator.comparingDouble(
                        some -> some.size() * some.get(0).price()))
                .orElse(List.of());
    }

    /** The most links of a rate that a splitter of any length can bring into one socket of a switch; 1 if there is none. */
    public int mostLegs(Device socket, double rate) {
        return cables.stream()
                .mapToInt(StockCable::legs)
                .filter(legs ->
                        socket.carries(legs * rate) && cable(0, rate, legs).exists())
                .max()
                .orElse(1);
    }

    /** It bridges at least the distance. The rate is that of each leg. */
    public CableAssembly cable(double distance, double rate, int legs) {
        return assemblies(rate, legs)
                .filter(assembly -> assembly.length() >= distance - LENGTH_TOLERANCE)
                .min(Comparator.comparingDouble(CableAssembly::price))
                .orElse(CableAssembly.missing(distance, legs));
    }

    /** The most that one link of a rate can draw at either end, in watts. */
    public double mostPowerOfEnd(double rate) {
        return cables.stream()
                .mapToInt(StockCable::legs)
                .distinct()
                .boxed()
                .flatMap(legs -> assemblies(rate, legs))
                .mapToDouble(assembly -> Math.max(assembly.nearPower() / assembly.legs(), assembly.farPower()))
                .max()
                .orElse(0);
    }

    /** All that can be made for links of a rate. */
    public Stream<CableAssembly> assemblies(double rate, int legs) {
        return cables.stream()
                .filter(cable -> cable.legs() == legs && carries(cable.rate(), rate))
                .flatMap(cable -> assemble(cable, rate).stream());
    }

    private Optional<CableAssembly> assemble(StockCable cable, double rate) {
        double power = cable.part().power();
        if (cable.medium() != PartsSchema.Medium.FIBRE) {
            return Optional.of(new CableAssembly(
                    cable.length(),
                    cable.medium() == PartsSchema.Medium.OPTICAL,
                    List.of(cable.part()),
                    cable.legs(),
                    power,
                    power));
        }
        return transceiver(cable.legs() * rate, cable.length())
                .flatMap(near -> transceiver(rate, cable.length())
                        .map(far -> new CableAssembly(
                                cable.length(),
                                true,
                                Stream.concat(
                                                Stream.of(cable.part(), near),
                                                Collections.nCopies(cable.legs(), far).stream())
                                        .toList(),
                                cable.legs(),
                                power + near.power(),
                                power + far.power())));
    }

    private Optional<Part> transceiver(double rate, double length) {
        return transceivers.stream()
                .filter(one -> carries(one.rate(), rate) && one.reach() >= length - LENGTH_TOLERANCE)
                .map(Transceiver::part)
                .min(Comparator.comparingDouble(Part::price));
    }
}
