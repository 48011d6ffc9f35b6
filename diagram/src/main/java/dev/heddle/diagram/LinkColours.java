package dev.heddle.diagram;

import dev.heddle.catalog.DataRates;
import dev.heddle.fault.Fault;
import dev.heddle.fault.FaultSchedule;
import dev.heddle.plan.FabricPlan;
import dev.heddle.topology.Network;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * What the colours of a drawing's links show. A line that stands for several links shows the one of the highest value.
 *
 * @param value of the link at a port
 * @param key the values whose strokes the key shows
 * @param marksBoxes whether a box's outline shows the links within it
 */
public record LinkColours(
        String meaning,
        IntToDoubleFunction value,
        DoubleFunction<Diagram.Stroke> stroke,
        DoubleFunction<String> words,
        List<Double> key,
        boolean marksBoxes,
        List<String> notes) {
    /** Of Okabe and Ito's palette, which stays distinct for the colour-blind. */
    private static final List<String> BY_RATE =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#333333");

    private static final List<Integer> HEAT = List.of(0xb9c3d0, 0xf2c94c, 0xf08a3c, 0xc8322b, 0x5c0a2e);
    private static final List<Integer> THICKNESS = List.of(0xc5d2e0, 0x5aa0d0, 0x123a63);
    private static final int MOST_NAMED = 3;
    private static final double USUAL_WIDTH = 1.6;

    /** The value is the negative rate, so that the slowest link of a bundle shows. */
    public static LinkColours byRate(FabricPlan fabric) {
        Network network = fabric.network();
        IntToDoubleFunction rate = port -> -fabric.subnet()
                .map(subnet -> DataRates.gigabits(subnet.hardware().linkRate(port)))
                .orElse(network.width(port));
        List<Double> rates = network.linkedPorts()
                .mapToDouble(rate)
                .distinct()
                .sorted()
                .boxed()
                .toList();
        return new LinkColours(
                fabric.subnet().isPresent() ? "Data rate, in Gbps" : "Flits per cycle",
                rate,
                value -> solid(BY_RATE.get(Math.min(rates.indexOf(value), BY_RATE.size() - 1))),
                value -> plain(-value, 4),
                rates,
                false,
                List.of());
    }

    /** The utilisation is by the name of each direction of a link. */
    public static LinkColours byLoad(Network network, Map<String, Double> utilisation) {
        IntToDoubleFunction sending = port -> utilisation.getOrDefault(network.linkName(port), 0.0);
        DoubleFunction<String> percent = share -> plain(100 * share, 4) + "%";
        List<String> busiest = utilisation.entrySet().stream()
                .filter(link -> link.getValue() > 0)
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(MOST_NAMED)
                .map(link -> "Busiest: %s (%s)".formatted(link.getKey(), percent.apply(link.getValue())))
                .toList();
        return new LinkColours(
                "Time spent sending",
                port -> Math.max(sending.applyAsDouble(port), sending.applyAsDouble(network.peer(port))),
                share -> solid(shade(HEAT, share)),
                percent,
                List.of(0.0, 0.25, 0.5, 0.75, 1.0),
                true,
                busiest);
    }

    /** The worst that befalls each link at any time. */
    public static LinkColours byFault(FaultSchedule schedule) {
        Network network = schedule.network();
        int[] worst = new int[network.ports()];
        for (FaultSchedule.Step step : schedule.steps()) {
            int harm = List.of(Fault.Action.REPAIR, Fault.Action.DEGRADE, Fault.Action.FAIL)
                    .indexOf(step.fault().action());
            step.ports().forEach(port -> worst[port] = Math.max(worst[port], harm));
        }
        List<Diagram.Stroke> strokes = List.of(
                solid(shade(HEAT, 0)),
                new Diagram.Stroke("#e69f00", 2 * USUAL_WIDTH, false),
                new Diagram.Stroke("#c8322b", 2 * USUAL_WIDTH, true));
        return new LinkColours(
                "Faults",
                port -> Math.max(worst[port], worst[network.peer(port)]),
                harm -> strokes.get((int) harm),
                harm -> List.of("sound", "degraded", "fails").get((int) harm),
                List.of(0.0, 1.0, 2.0),
                true,
                List.of());
    }

    /** The value of a bundle is its number of cables. */
    static LinkColours byCount(int most) {
        return new LinkColours(
                "Cables between two racks",
                port -> 1,
                count -> solid(shade(THICKNESS, count / most)),
                count -> plain(count, 9),
                IntStream.of(1, (most + 1) / 2, most)
                        .distinct()
                        .asDoubleStream()
                        .boxed()
                        .toList(),
                false,
                List.of());
    }

    private static Diagram.Stroke solid(String colour) {
        return new Diagram.Stroke(colour, USUAL_WIDTH, false);
    }

    private static String plain(double number, int digits) {
        return BigDecimal.valueOf(number)
                .round(new MathContext(digits))
                .stripTrailingZeros()
                .toPlainString();
    }

    /** The share is from 0 to 1. */
    private static String shade(List<Integer> stops, double share) {
        double place = share * (stops.size() - 1);
        int lower = Math.min((int) place, stops.size() - 2);
        return "#%06x"
                .formatted(IntStream.of(0, 8, 16)
                        .map(shift -> (int) Math.round((stops.get(lower) >> shift & 0xff) * (lower + 1 - place)
                                        + (stops.get(lower + 1) >> shift & 0xff) * (place - lower))
                                << shift)
                        .sum());
    }
}
