package dev.heddle.interop.opensm.options;

import dev.heddle.infiniband.qos.ArbitrationTables;
import java.util.Optional;

/**
 * A value that OpenSM replaces after it has read the whole file, so that an earlier line does not come back. See
 * {@code osm_subn_verify_config}.
 */
public record OptionCorrection(String value, String reason) {
    private static final int MOST_PROTECTION = 3;

    public static Optional<OptionCorrection> of(String key, OpenSmOptions options) {
        if (options.isForNvidia() && NvidiaKeys.WIDENED.contains(key)) {
            return Optional.empty();
        }
        String text = options.loaded(key).orElse("");
        long number = OpenSmNumbers.first(text);
        return switch (key.replaceFirst("^qos_(\\w+_)?(?=high_limit$|max_vls$)", "qos_")) {
            case "lmc" -> unless(number <= 7, 0, "from 0 to 7");
            case "sm_priority", "qos_max_vls" -> unless(number <= 15, 0, "from 0 to 15");
            case "qos_high_limit" -> unless(number >= -1 && number <= ArbitrationTables.UNLIMITED, -1, "from 0 to 255");
            case "force_link_speed" -> unless(number <= 7 || number == 15, 15, "from 0 to 7, or 15");
            case "force_link_speed_ext" ->
                unless(number <= 7 || number == 30 || number == 31, 31, "from 0 to 7, 30 or 31");
            case "force_link_width" -> unless(number <= 31 || number == 255, 255, "from 0 to 31, or 255");
            case "fdr10" -> unless(number <= 2, 1, "from 0 to 2");
            case "max_wire_smps" -> unless(number <= Integer.MAX_VALUE, 4, "at most " + Integer.MAX_VALUE);
            case "max_wire_smps2" ->
                unless(number <= Integer.MAX_VALUE, options.number("max_wire_smps"), "at most " + Integer.MAX_VALUE);
            case "perfmgr_sweep_time_s" -> unless(number > 0, 180, "at least 1");
            case "perfmgr_max_outstanding_queries" -> unless(number > 0, 500, "at least 1");
            case "m_key_protection_level" -> unless(number <= MOST_PROTECTION, 2, "from 0 to 3");
            case "long_transaction_timeout" -> {
                long least = options.number("transaction_timeout");
                yield unless(number >= least, least, "at least `transaction_timeout`");
            }
            case "console" ->
                unless(text.matches("off|local|loopback|socket"), "off", "off, local, loopback or socket");
            case "part_enforce" ->
                options.inForce("no_partition_enforcement").equals(Optional.of("TRUE"))
                        ? unless(text.equals("off"), "off", "off with `no_partition_enforcement TRUE`")
                        : unless(text.matches("both|in|out|off"), "both", "both, in, out or off");
            case "sweep_interval", "m_key_lease_period" -> ofLease(key, options);
            default -> Optional.empty();
        };
    }

    /** Sweeps renew the lease of a protected M_Key, so one must come before it ends. */
    private static Optional<OptionCorrection> ofLease(String key, OpenSmOptions options) {
        long lease = OpenSmNumbers.first(options.loaded("m_key_lease_period").orElseThrow());
        long sweep = OpenSmNumbers.first(options.loaded("sweep_interval").orElseThrow());
        if (lease == 0 || options.number("m_key_protection_level") == 0) {
            return Optional.empty();
        }
        return key.equals("sweep_interval")
                ? unless(sweep > 0, lease - 1, "above 0 while a protected M_Key has a lease")
                : unless(lease > sweep, Short.toUnsignedInt((short) (sweep + 1)), "above `sweep_interval`");
    }

    private static Optional<OptionCorrection> unless(boolean isAllowed, Object substitute, String allowed) {
        return isAllowed
                ? Optional.empty()
                : Optional.of(new OptionCorrection(substitute.toString(), "must be " + allowed));
    }
}
