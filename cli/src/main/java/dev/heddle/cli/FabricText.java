package dev.heddle.cli;

import dev.heddle.capacity.LevelFigures;
import dev.heddle.capacity.Provision;
import dev.heddle.capacity.Subnet;
import dev.heddle.engine.packet.LaneMetrics;
import dev.heddle.metric.FabricMetrics;
import dev.heddle.metric.Readings;
import dev.heddle.plan.FabricPlan;
import dev.heddle.qos.Qos;
import dev.heddle.qos.Tables;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** The static figures of fabrics, for a person. */
final class FabricText {
    private FabricText() {}

    static String of(List<FabricPlan> fabrics, Style style) {
        List<Readings> figures = fabrics.stream().map(FabricPlan::metrics).toList();
        Table table = new Table();
        table.words("fabric", fabrics.stream().map(FabricPlan::name).toList());
        FabricMetrics.ALL.forEach(metric -> table.numbers(
                metric.name(),
                figures.stream().map(readings -> readings.value(metric.name())).toList()));
        StringBuilder text = new StringBuilder(table.render(style));
        for (int i = 0; i < fabrics.size(); i++) {
            Optional<Subnet> subnet = fabrics.get(i)
                    .subnet()
                    .filter(found -> !found.qos().levels().isEmpty());
            if (subnet.isPresent()) {
                text.append('\n')
                        .append(style.strong(fabrics.get(i).name()))
                        .append(": predicted for ports that all lanes saturate with full-size packets (Gbps, ns)\n");
                text.append(levels(subnet.get().qos(), figures.get(i)).render(style))
                        .append('\n')
                        .append(tables(subnet.get()).render(style));
            }
        }
        return text.toString();
    }

    private static Table levels(Qos qos, Readings figures) {
        Table table = new Table();
        table.words("level", qos.levels().stream().map(Qos.Level::name).toList());
        table.words(
                "lane",
                qos.levels().stream()
                        .map(level -> qos.lanes().get(level.lane()).name())
                        .toList());
        table.words(
                "class",
                qos.levels().stream()
                        .map(level -> level.trafficClass().toString())
                        .toList());
        LevelFigures.ALL.forEach(metric -> table.numbers(
                metric.name(),
                qos.levels().stream()
                        .map(level -> figures.value(LaneMetrics.prefix(level) + metric.name()))
                        .toList()));
        return table;
    }

    private static Table tables(Subnet subnet) {
        Provision provision = Provision.ofFullSize(subnet);
        Map<Tables, List<Integer>> ports = new LinkedHashMap<>();
        subnet.arbitration()
                .kinds()
                .forEach((kind, alike) -> ports.computeIfAbsent(provision.tables(kind), unseen -> new ArrayList<>())
                        .addAll(alike));
        Table table = new Table();
        table.words(
                "ports",
                ports.values().stream()
                        .map(alike -> subnet.network().portName(alike.get(0))
                                + (alike.size() > 1 ? " and " + (alike.size() - 1) + " more" : ""))
                        .toList());
        table.words(
                "high",
                ports.keySet().stream()
                        .map(tables -> subnet.qos().format(tables.high()))
                        .toList());
        table.words(
                "low",
                ports.keySet().stream()
                        .map(tables -> subnet.qos().format(tables.low()))
                        .toList());
        table.numbers(
                "high_limit",
                ports.keySet().stream()
                        .map(tables -> OptionalDouble.of(tables.highLimit()))
                        .toList());
        return table;
    }
}
