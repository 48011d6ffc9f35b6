package dev.heddle.study.text;

import dev.heddle.infiniband.capacity.Subnet;
import dev.heddle.infiniband.capacity.SubnetTables;
import dev.heddle.infiniband.qos.ArbitrationTables;
import dev.heddle.infiniband.qos.Qos;
import dev.heddle.metric.FabricMetrics;
import dev.heddle.metric.MetricPrefixes;
import dev.heddle.metric.MetricValues;
import dev.heddle.metric.ServiceLevelMetrics;
import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.bandwidth.BandwidthMetrics;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** The static figures of fabrics, for a person. */
public final class FabricTables {
    private FabricTables() {}

    public static String of(List<FabricPlan> fabrics, TextStyle style) {
        List<MetricValues> figures = fabrics.stream().map(FabricPlan::metrics).toList();
        TextTable table = new TextTable();
        table.words("fabric", fabrics.stream().map(FabricPlan::name).toList());
        Stream.concat(FabricMetrics.ALL.stream(), BandwidthMetrics.ALL.stream())
                .forEach(metric -> table.numbers(
                        metric.name(),
                        figures.stream()
                                .map(values -> values.value(metric.name()))
                                .toList()));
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

    private static TextTable levels(Qos qos, MetricValues figures) {
        TextTable table = new TextTable();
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
        ServiceLevelMetrics.ALL.forEach(metric -> table.numbers(
                metric.name(),
                qos.levels().stream()
                        .map(level -> figures.value(MetricPrefixes.of(level) + metric.name()))
                        .toList()));
        return table;
    }

    private static TextTable tables(Subnet subnet) {
        SubnetTables subnetTables = SubnetTables.ofFullSize(subnet);
        Map<ArbitrationTables, List<Integer>> ports = new LinkedHashMap<>();
        subnet.arbitration()
                .kinds()
                .forEach((kind, alike) -> ports.computeIfAbsent(subnetTables.tables(kind), unseen -> new ArrayList<>())
                        .addAll(alike));
        TextTable table = new TextTable();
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
