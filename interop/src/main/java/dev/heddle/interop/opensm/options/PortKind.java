package dev.heddle.interop.opensm.options;

import java.util.List;
import java.util.stream.Stream;

/** The kinds of port that OpenSM's QoS options tell apart. */
public enum PortKind {
    ADAPTER("qos_ca_", "adapters"),
    SWITCH("qos_swe_", "switch ports"),
    /** Only in NVIDIA's OpenSM. That it falls back on {@link #SWITCH} is assumed. */
    BETWEEN_SWITCHES("qos_sw2sw_", "ports between switches"),
    SWITCH_PORT_0("qos_sw0_", "port 0 of switches"),
    ROUTER("qos_rtr_", "routers");

    private final String prefix;
    private final String title;

    PortKind(String prefix, String title) {
        this.prefix = prefix;
        this.title = title;
    }

    /** Those that carry the hosts' traffic, and those that the file has settings for. */
    public static List<PortKind> of(OpenSmOptions options) {
        return Stream.of(values())
                .filter(kind -> kind.carriesTraffic(options)
                        || options.under(kind.prefix).findAny().isPresent())
                .toList();
    }

    public boolean carriesTraffic(OpenSmOptions options) {
        return this == ADAPTER || this == SWITCH || (this == BETWEEN_SWITCHES && options.isForNvidia());
    }

    public String prefix() {
        return prefix;
    }

    public String title() {
        return title;
    }

    /** Those that apply to it, the most specific first. */
    Stream<String> prefixes() {
        return this == BETWEEN_SWITCHES
                ? Stream.of(prefix, SWITCH.prefix, OpenSmOptions.GENERAL)
                : Stream.of(prefix, OpenSmOptions.GENERAL);
    }

    /** NVIDIA's keys that bound the lanes at the two ends of its link. */
    public Stream<String> laneKeys() {
        return switch (this) {
            case ADAPTER, SWITCH -> Stream.of("max_op_vls_ca", "max_op_vls_sw");
            case ROUTER -> Stream.of("max_op_vls_rtr", "max_op_vls_sw");
            case BETWEEN_SWITCHES, SWITCH_PORT_0 -> Stream.of("max_op_vls_sw");
        };
    }
}
