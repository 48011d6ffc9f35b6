package dev.heddle.interop.booksim;

import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Field;
import dev.heddle.value.Value.Term;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** BookSim's routing functions in Heddle's terms, with the way that each uses virtual channels. */
final class RoutingImport {
    /** A constant in BookSim's routing function for the dragonfly. */
    private static final int UGAL_BIAS = 30;

    private RoutingImport() {}

    /** The channels are those of one traffic. */
    static Optional<Term> of(BookSimSettings settings, int channels) {
        Map<String, Term> choices = choices(settings.get("topology").value(), channels);
        BookSimAssignment function = settings.get("routing_function");
        if (choices.isEmpty()) {
            return Optional.empty();
        }
        if (!settings.isGiven(function.key())) {
            throw settings.diagnostics.reject(
                    Rule.MISSING_PROPERTY,
                    function.place(),
                    "`routing_function` is not set, and BookSim has no default",
                    Spelling.choices(new TreeSet<>(choices.keySet())));
        }
        Term routing = choices.get(function.value());
        if (routing == null) {
            throw settings.unsupported(function, choices.keySet());
        }
        int classes = settings.get("topology").value().equals("torus") ? 4 : 2;
        if (Set.of("valiant", "romm").contains(routing.name()) && channels % classes != 0) {
            settings.caveat(
                    function,
                    "BookSim lets the two phases share some of %d channels, which can deadlock; the model keeps them apart"
                            .formatted(channels),
                    "");
        }
        return Optional.of(settings.from(function, routing));
    }

    /** Empty for a topology that is refused anyway. */
    private static Map<String, Term> choices(String topology, int channels) {
        List<Field> halves = channels > 1 && channels % 2 == 1 ? List.of(on("share_middle")) : List.of();
        Term dimensionOrder = Term.of("dimension_order");
        Term escape = Term.of("dimension_order_escape");
        Term valiant = Term.of("valiant");
        return switch (topology) {
            case "cmesh" ->
                Map.of(
                        "dor",
                        dimensionOrder,
                        "dor_no_express",
                        dimensionOrder,
                        "xy_yx_no_express",
                        new Term("xy_yx", List.of(), halves));
            case "fly" -> Map.of("dest_tag", Term.of("destination_tag"));
            case "mesh" ->
                Map.of(
                        "dor",
                        dimensionOrder,
                        "dim_order",
                        dimensionOrder,
                        "xy_yx",
                        new Term("xy_yx", List.of(), halves),
                        "romm",
                        Term.of("romm"),
                        "min_adapt",
                        escape,
                        "valiant",
                        valiant);
            case "torus" ->
                Map.of(
                        "dim_order",
                        new Term(dimensionOrder.name(), List.of(), halves),
                        "dim_order_bal",
                        new Term(
                                dimensionOrder.name(),
                                List.of(),
                                Stream.concat(Stream.of(on("balanced")), halves.stream())
                                        .toList()),
                        "min_adapt",
                        escape,
                        "valiant",
                        valiant);
            case "fattree" ->
                Map.of(
                        "nca",
                        Term.of("nearest_common_ancestor"),
                        "anca",
                        Term.of("nearest_common_ancestor", on("adaptive")));
            case "flatfly" -> Map.of("ran_min", dimensionOrder, "valiant", valiant);
            case "dragonflynew" ->
                Map.of(
                        "min",
                        usingOnly("minimal", 2, channels),
                        "ugal",
                        usingOnly("ugal", 3, channels, new Field("bias", Quantity.of(UGAL_BIAS, Unit.FLITS))));
            case "anynet" -> Map.of("min", Term.of("shortest_path", new Field("spread", new Value.Flag(false))));
            default -> Map.of();
        };
    }

    private static Field on(String flag) {
        return new Field(flag, new Value.Flag(true));
    }

    private static Term usingOnly(String routing, int used, int channels, Field... arguments) {
        return new Term(
                routing,
                List.of(),
                Stream.concat(
                                Stream.of(arguments),
                                Stream.of(new Field("channels", Quantity.of(used)))
                                        .filter(any -> channels > used))
                        .toList());
    }
}
