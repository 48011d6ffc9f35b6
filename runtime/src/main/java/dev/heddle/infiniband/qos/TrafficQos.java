package dev.heddle.infiniband.qos;

import dev.heddle.catalog.DataRates;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.ValueTypes;

/** The properties by which a traffic asks for a quality of service. */
public final class TrafficQos {
    public static final Parameter<String> LEVEL = Parameter.optional(
            "level",
            ValueTypes.NAME,
            "The service level; if left out, the one that the fabric's `policy` gives, or else the one numbered 0.");
    public static final Parameter<Double> RESERVE = Parameter.optional(
            "reserve",
            DataRates.POSITIVE,
            "What each source asks to be guaranteed from `start` to `stop`. If a port on its routes cannot, the traffic sends nothing. It needs `arbitration = auto`.");

    private TrafficQos() {}
}
