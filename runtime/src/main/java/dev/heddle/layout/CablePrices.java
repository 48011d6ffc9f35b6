package dev.heddle.layout;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.CatalogFamily;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueType;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import java.util.List;

/** What a cable costs, in dollars: for each medium a straight line in its length, per cable or per Gbps. */
public record CablePrices(
        double copper, double copperPerMetre, double optical, double opticalPerMetre, boolean perGbps) {
    static final ValueType<Double> AMOUNT = QuantityTypes.real(0, 1e9, Unit.DOLLARS);

    private static final Parameter<Double> COPPER =
            Parameter.required("copper", AMOUNT, "Of a copper cable of no length.");
    private static final Parameter<Double> COPPER_PER_METRE =
            Parameter.required("copper_per_metre", AMOUNT, "What each metre adds.");
    private static final Parameter<Double> OPTICAL =
            Parameter.required("optical", AMOUNT, "Of an optical cable of no length, with its transceivers.");
    private static final Parameter<Double> OPTICAL_PER_METRE =
            Parameter.required("optical_per_metre", AMOUNT, "What each metre adds.");

    public static final CatalogFamily<CablePrices> ALL = new CatalogFamily<>(
            "price model",
            List.of(
                    CatalogEntry.of(
                            "besta_hoefler",
                            "Prices per Gbps of the cable's rate. The defaults are the fits to Mellanox FDR10 cables that Slim Fly was priced with.",
                            arguments -> of(arguments, true),
                            COPPER.withDefault(Quantity.of(0.5771, Unit.DOLLARS)),
                            COPPER_PER_METRE.withDefault(Quantity.of(0.4079, Unit.DOLLARS)),
                            OPTICAL.withDefault(Quantity.of(7.2745, Unit.DOLLARS)),
                            OPTICAL_PER_METRE.withDefault(Quantity.of(0.0919, Unit.DOLLARS))),
                    CatalogEntry.of(
                            "per_cable(copper = 60 $, copper_per_metre = 25 $, optical = 400 $, optical_per_metre = 3 $)",
                            "Prices per cable, whatever its rate.",
                            arguments -> of(arguments, false),
                            COPPER,
                            COPPER_PER_METRE,
                            OPTICAL,
                            OPTICAL_PER_METRE)));

    private static CablePrices of(Settings arguments, boolean perGbps) {
        return new CablePrices(
                arguments.get(COPPER),
                arguments.get(COPPER_PER_METRE),
                arguments.get(OPTICAL),
                arguments.get(OPTICAL_PER_METRE),
                perGbps);
    }

    double of(double metres, boolean isOptical, double gbps) {
        return (isOptical ? optical + opticalPerMetre * metres : copper + copperPerMetre * metres)
                * (perGbps ? gbps : 1);
    }
}
