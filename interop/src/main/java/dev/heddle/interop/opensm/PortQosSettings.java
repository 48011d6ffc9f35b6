package dev.heddle.interop.opensm;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.infiniband.qos.ArbitrationTables;
import dev.heddle.interop.opensm.options.OpenSmNumbers;
import dev.heddle.interop.opensm.options.OpenSmOptions;
import dev.heddle.interop.opensm.options.OptionLine;
import dev.heddle.interop.opensm.options.PortKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What OpenSM 3.3 writes to one kind of port once QoS is on. In the tables, a slot's lane is its number. */
record PortQosSettings(ArbitrationTables tables, List<Integer> map) {
    static final int LEVELS = 16;

    static final int DROP = InfiniBandStandard.MANAGEMENT_LANE;

    private static final int BYTE = 0xFF;
    private static final int DEFAULT_WEIGHT = 4;
    private static final int DEFAULT_LANE_OF_LAST = 7;

    /** @param hardware what the ports can do, before the options bound their lanes */
    static PortQosSettings of(OpenSmOptions options, PortKind kind, PortCapabilities hardware) {
        PortCapabilities ports = hardware.under(options, kind);
        UnaryOperator<String> text =
                suffix -> options.resolve(kind, suffix).map(OptionLine::text).orElseGet(() -> defaultOf(suffix));
        return new PortQosSettings(
                new ArbitrationTables(
                        table(text.apply("vlarb_high"), ports),
                        table(text.apply("vlarb_low"), ports),
                        options.resolve(kind, "high_limit")
                                .map(line -> (int) line.number())
                                .orElse(0)),
                map(text.apply("sl2vl"), ports));
    }

    /** The default of a table or map, by its key or the key's end. */
    static String defaultOf(String key) {
        return key.endsWith("sl2vl")
                ? join(IntStream.range(0, LEVELS)
                        .map(level -> level == DROP ? DEFAULT_LANE_OF_LAST : level)
                        .boxed()
                        .toList())
                : defaultTable(lane -> (lane == 0) == key.endsWith("high"));
    }

    /** Whether a table or map only spells out the default, which OpenSM fits to any port. */
    static boolean isDefault(OptionLine list) {
        return list.words()
                .map(SourceLocation::text)
                .collect(Collectors.joining(","))
                .equals(defaultOf(list.name()));
    }

    private static String defaultTable(IntPredicate served) {
        return format(IntStream.range(0, DROP)
                .mapToObj(lane -> new ArbitrationTables.Slot(lane, served.test(lane) ? DEFAULT_WEIGHT : 0))
                .toList());
    }

    /** Lanes count modulo 15 and weights modulo 256; the list is cut to the port's capacity, and its lanes folded. */
    static List<ArbitrationTables.Slot> table(String text, PortCapabilities ports) {
        List<ArbitrationTables.Slot> slots = new ArrayList<>();
        for (OpenSmNumbers numbers = new OpenSmNumbers(text);
                numbers.hasMore() && slots.size() < ports.tableCapacity(); ) {
            int lane = Integer.remainderUnsigned((int) numbers.next(), DROP);
            slots.add(new ArbitrationTables.Slot(ports.fold(lane), (int) numbers.next() & BYTE));
        }
        return slots;
    }

    /** Values count modulo 16, and those left out are 0. */
    static List<Integer> map(String text, PortCapabilities ports) {
        OpenSmNumbers numbers = new OpenSmNumbers(text);
        return Stream.generate(() -> (int) numbers.next() & DROP)
                .limit(LEVELS)
                .map(lane -> lane == DROP ? DROP : ports.fold(lane))
                .toList();
    }

    /** As an option's value, where an empty table is {@code 0:0}. */
    static String format(List<ArbitrationTables.Slot> table) {
        return table.isEmpty()
                ? "0:0"
                : table.stream().map(slot -> slot.lane() + ":" + slot.weight()).collect(Collectors.joining(","));
    }

    static String join(List<Integer> numbers) {
        return numbers.stream().map(Object::toString).collect(Collectors.joining(","));
    }

    /** Whether the packets of a level are ever sent. */
    boolean carries(int level, PortCapabilities ports) {
        return map.get(level) != DROP && (ports.lanes() == 1 || tables.serves(map.get(level)));
    }
}
