package dev.heddle.interop.opensm.congestion;

import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.interop.opensm.options.OpenSmNumbers;
import dev.heddle.interop.opensm.options.OpenSmOptions;
import dev.heddle.interop.opensm.options.OptionLine;
import dev.heddle.rule.Rule;
import dev.heddle.throttle.CongestionControl;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints the {@code cc_} options as a param that holds a throttle. */
public final class CongestionControlImport {
    private static final String OF_SWITCHES = "cc_sw_cong_setting_";
    private static final String OF_ADAPTERS = "cc_ca_cong_setting_";
    private static final int LEVELS = 16;

    // The bits of the switches' control map. A switch keeps what it had where its bit is clear.
    static final int VICTIM_MASK_VALID = 1;
    static final int THRESHOLD_VALID = 1 << 2;
    static final int MARKING_RATE_VALID = 1 << 4;
    private static final int STARVATION_VALID = 1 << 3;

    private final OpenSmOptions options;
    private final Diagnostics diagnostics;

    public CongestionControlImport(OpenSmOptions options, Diagnostics diagnostics) {
        this.options = options;
        this.diagnostics = diagnostics;
    }

    /** Empty unless the file turns congestion control on. */
    public Optional<String> print(Path file) {
        if (!options.inForce("congestion_control").equals(Optional.of("TRUE"))) {
            return Optional.empty();
        }
        List<Integer> levels = IntStream.range(0, LEVELS)
                .filter(level -> (options.number(OF_ADAPTERS + "control_map") >> level & 1) == 1)
                .boxed()
                .toList();
        if (levels.isEmpty()
                || !isValid(THRESHOLD_VALID)
                || options.find("cc_cct").isEmpty()) {
            caveat(
                    "congestion_control",
                    "congestion control is left out, since this file does not set all that it needs",
                    "it needs `cc_cct`, a level in `" + OF_ADAPTERS + "control_map`, and bit 2 of `" + OF_SWITCHES
                            + "control_map`");
            return Optional.empty();
        }
        reportCaveats(levels);
        return Optional.of(CongestionControlTemplates.param(file, settingsOf(levels.get(0))));
    }

    private boolean isValid(int bit) {
        return (options.number(OF_SWITCHES + "control_map") & bit) != 0;
    }

    private CongestionControl settingsOf(int level) {
        BigInteger victims = new BigInteger(
                options.inForce(OF_SWITCHES + "victim_mask").orElse("0x0").substring(2), 16);
        List<CongestionControl.Delay> table = Stream.of(
                        options.inForce("cc_cct").orElseThrow().split(","))
                .filter(entry -> !entry.isEmpty())
                .limit(CongestionControl.MOST_DELAYS)
                .map(CongestionControlImport::delay)
                .toList();
        return new CongestionControl(
                (int) options.number(OF_SWITCHES + "threshold") & 0xF,
                isValid(MARKING_RATE_VALID) ? (int) options.number(OF_SWITCHES + "marking_rate") : 0,
                (int) options.number(OF_SWITCHES + "packet_size"),
                IntStream.rangeClosed(1, InfiniBandStandard.MAX_PORTS)
                        .filter(port -> isValid(VICTIM_MASK_VALID) && victims.testBit(port))
                        .boxed()
                        .toList(),
                (options.number(OF_ADAPTERS + "port_control") & 1) == 0
                        ? CongestionControl.Scope.QUEUE_PAIR
                        : CongestionControl.Scope.LEVEL,
                Optional.of(ofLevel("ccti_timer", level)),
                ofLevel("ccti_increase", level),
                Math.max(0, Math.min(table.size() - 1, ofLevel("ccti_min", level))),
                table);
    }

    /** OpenSM packs the two numbers into 16 bits, whatever their size. */
    private static CongestionControl.Delay delay(String entry) {
        String[] parts = entry.split(":", 2);
        int multiplierBits = Integer.bitCount(CongestionControl.MOST_MULTIPLIER);
        int packed = (int) (OpenSmNumbers.first(parts[0]) << multiplierBits | OpenSmNumbers.first(parts[1]));
        return new CongestionControl.Delay(
                packed >> multiplierBits & CongestionControl.MOST_SHIFT, packed & CongestionControl.MOST_MULTIPLIER);
    }

    private int ofLevel(String key, int level) {
        return (int) options.number(OF_ADAPTERS + key + " " + level);
    }

    private void reportCaveats(List<Integer> levels) {
        if (levels.size() < LEVELS
                || levels.stream().map(this::settingsOf).distinct().count() > 1) {
            caveat(
                    OF_ADAPTERS + "control_map",
                    "a model has one congestion control for all levels, and takes that of level " + levels.get(0),
                    "");
        }
        if (isValid(STARVATION_VALID) && options.number(OF_SWITCHES + "credit_starvation_threshold") > 0) {
            caveat(
                    OF_SWITCHES + "credit_starvation_threshold",
                    "credit starvation is not simulated, and is left out",
                    "");
        }
        if (!isValid(MARKING_RATE_VALID)) {
            caveat(
                    OF_SWITCHES + "control_map",
                    "without bit 4, switches keep their own marking rate; the model marks every packet",
                    "");
        }
    }

    private void caveat(String key, String message, String hint) {
        diagnostics.report(
                Rule.IMPORT_CAVEAT, options.line(key).map(OptionLine::key).orElse(options.start()), message, hint);
    }
}
