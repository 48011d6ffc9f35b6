package dev.heddle.dsl.opensm;

import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.generator.ModelText;
import dev.heddle.qos.Tables;
import dev.heddle.rule.Rule;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints what OpenSM would program on adapters and switches as a {@code qos}. */
final class QosImport {
    private final Options options;
    private final Diagnostics diagnostics;
    private final Ports ports;
    private final Program hosts;
    private final Program switches;
    private final ModelText text = new ModelText();

    QosImport(Options options, Diagnostics diagnostics) {
        this.options = options;
        this.diagnostics = diagnostics;
        ports = Ports.USUAL.under(options);
        hosts = Program.of(options, "qos_ca_", ports);
        switches = Program.of(options, "qos_swe_", ports);
    }

    String print(Path file) {
        if (!options.isQosOn() && options.firstQosSetting().isEmpty()) {
            throw diagnostics.reject(
                    Rule.MISSING_PROPERTY,
                    options.start(),
                    "this file has no QoS settings",
                    "a fabric without a `qos` has one lane for all traffic");
        }
        if (!hosts.map().equals(switches.map())) {
            throw diagnostics.reject(
                    Rule.UNSUPPORTED_SETTING,
                    options.under("qos_ca_", "qos_swe_")
                            .filter(option -> option.name().endsWith("sl2vl"))
                            .findFirst()
                            .orElseThrow()
                            .key(),
                    "adapters and switches map the levels differently, and a model has one map",
                    "");
        }
        options.under("qos_sw0_", "qos_rtr_")
                .findFirst()
                .ifPresent(option -> diagnostics.report(
                        Rule.IMPORT_CAVEAT,
                        option.key(),
                        "a model has no routers and no traffic at a switch's port 0, so their settings are left out",
                        ""));
        Map<Boolean, List<Integer>> levels = IntStream.range(0, Program.LEVELS)
                .boxed()
                .collect(Collectors.partitioningBy(
                        level -> hosts.carries(level, ports) && switches.carries(level, ports)));
        List<Integer> carried = levels.getOrDefault(true, List.of());
        if (carried.isEmpty()) {
            throw diagnostics.reject(
                    Rule.UNSERVED_LANE, options.start(), "with these settings no level is ever sent", "");
        }
        text.comment("Imported from " + file.getFileName()
                + ": what OpenSM programs on ports of %d lanes and %d table entries."
                        .formatted(ports.lanes(), ports.tableCapacity()));
        text.comment("It applies only to a fabric that names it: write `qos = OpenSm` there.");
        if (!options.isQosOn()) {
            text.comment("That file does not turn QoS on, so this holds only if OpenSM is started with -Q.");
        }
        if (carried.size() < Program.LEVELS) {
            text.comment("Left out as discarded or never served: "
                    + QosRules.named("level", levels.getOrDefault(false, List.of())) + ".");
        }
        return declare(carried);
    }

    private String declare(List<Integer> levels) {
        text.open("qos OpenSm");
        Stream.of(hosts.tables(), switches.tables())
                .flatMap(tables -> Stream.concat(tables.high().stream(), tables.low().stream()))
                .filter(slot -> slot.weight() > 0)
                .map(Tables.Slot::lane)
                .collect(Collectors.toCollection(() ->
                        new TreeSet<>(levels.stream().map(hosts.map()::get).toList())))
                .forEach(lane -> text.line("lane VL" + lane + " = " + lane));
        text.gap();
        levels.forEach(level -> text.line(
                "level SL" + level + " = " + level + " on VL" + hosts.map().get(level)));
        if (ports.lanes() > 1 && hosts.tables().equals(switches.tables())) {
            arbitration("", hosts.tables());
        } else if (ports.lanes() > 1) {
            arbitration(" on hosts", hosts.tables());
            arbitration(" on switches", switches.tables());
        }
        return text.close().toString();
    }

    private void arbitration(String where, Tables tables) {
        text.gap()
                .open("arbitration" + where)
                .line("high = " + table(tables.high()))
                .line("low = " + table(tables.low()))
                .line("high_limit = " + tables.highLimit())
                .close();
    }

    private static List<String> table(List<Tables.Slot> slots) {
        return slots.stream()
                .filter(slot -> slot.weight() > 0)
                .map(slot -> "VL" + slot.lane() + ": " + slot.weight())
                .toList();
    }
}
