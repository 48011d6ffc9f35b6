package dev.heddle.diagram;

import dev.heddle.layout.Rack;
import dev.heddle.layout.RackLayout;
import dev.heddle.layout.floor.FloorPosition;
import dev.heddle.rule.Plural;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The racks of a layout in their rows, and the bundles of cables between them. */
public final class FloorDiagram {
    private static final int MOST_BUNDLES = 2000;
    private static final double BETWEEN_RACKS = 14;
    private static final double BETWEEN_ROWS = 64;

    private FloorDiagram() {}

    public static Diagram of(String title, RackLayout layout) {
        Map<List<Integer>, Integer> bundles = new LinkedHashMap<>();
        for (int f = 0; f < layout.cablings().size(); f++) {
            int fabric = f;
            layout.cablings()
                    .get(f)
                    .cables()
                    .map(cable -> cable.ports().get(0))
                    .map(port -> IntStream.of(
                                    port,
                                    layout.equipment.devices.network(fabric).peer(port))
                            .map(end -> layout.rackOf(fabric, end))
                            .sorted()
                            .distinct()
                            .boxed()
                            .toList())
                    .filter(ends -> ends.size() == 2)
                    .forEach(ends -> bundles.merge(ends, 1, Integer::sum));
        }
        Placement placement = place(layout);
        if (bundles.size() > MOST_BUNDLES) {
            placement.notes.add(String.format(
                    Locale.ROOT, "Only the %,d thickest of %,d bundles are drawn.", MOST_BUNDLES, bundles.size()));
        }
        Sheet sheet = new Sheet(
                placement,
                LinkColours.byCount(
                        bundles.values().stream().max(Integer::compare).orElse(1)));
        for (Rack rack : layout.racks()) {
            sheet.addNode(
                    String.format(
                            Locale.ROOT,
                            "%s: %s, %.1f kW",
                            name(rack, layout),
                            String.join(", ", contents(rack, layout)),
                            rack.load().power() / 1000),
                    rack.name().replaceFirst("\\[.*", ""),
                    rack.devices().stream().allMatch(layout.equipment.devices::isHost),
                    Optional.empty());
        }
        bundles.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(MOST_BUNDLES)
                .forEach(bundle -> sheet.addEdge(
                        bundle.getKey(),
                        bundle.getValue(),
                        bundle.getKey().stream()
                                        .map(rack -> name(layout.racks().get(rack), layout))
                                        .collect(Collectors.joining(" -- "))
                                + ": " + bundle.getValue()));
        return sheet.finish(
                title,
                "%s, each on %s m by %s m of floor"
                        .formatted(Plural.of(layout.racks().size(), "rack"), layout.rackWidth(), layout.rackDepth()));
    }

    private static Placement place(RackLayout layout) {
        List<List<String>> captions = layout.racks().stream()
                .map(rack -> Stream.concat(Stream.of(name(rack, layout)), contents(rack, layout).stream())
                        .toList())
                .toList();
        double width = Label.width(captions.stream().flatMap(List::stream).toList()) + Placement.PADDING;
        double height = captions.stream().mapToInt(List::size).max().orElseThrow() * Label.LINE + 2 * Placement.PADDING;
        Placement placement = new Placement();
        for (int i = 0; i < captions.size(); i++) {
            FloorPosition position = layout.racks().get(i).position();
            placement.add(
                    new Box(
                            position.column() * (width + BETWEEN_RACKS),
                            position.row() * (height + BETWEEN_ROWS),
                            width,
                            height),
                    captions.get(i));
        }
        return placement;
    }

    private static String name(Rack rack, RackLayout layout) {
        return layout.hasNamedRacks() ? rack.name() : "rack " + rack.name();
    }

    private static List<String> contents(Rack rack, RackLayout layout) {
        long hosts =
                rack.devices().stream().filter(layout.equipment.devices::isHost).count();
        long switches = rack.devices().size() - hosts;
        return Stream.concat(
                        Stream.of(Plural.of(switches, "switch")).filter(any -> switches > 0 || hosts == 0),
                        Stream.of(Plural.of(hosts, "host")).filter(any -> hosts > 0))
                .toList();
    }
}
