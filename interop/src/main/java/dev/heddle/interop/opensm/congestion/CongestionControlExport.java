package dev.heddle.interop.opensm.congestion;

import dev.heddle.interop.opensm.options.OptionLine;
import dev.heddle.interop.opensm.options.OptionType;
import dev.heddle.plan.FabricPlan;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.throttle.CongestionControl;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Gathers the congestion control of each fabric from its experiments, and writes that as {@code cc_} options. */
public final class CongestionControlExport {
    private final Map<String, CongestionControl> byFabric = new HashMap<>();

    /** An experiment on a fabric has this throttle, at the given site. */
    public void add(String fabric, CongestionControl control, ProblemSite site) {
        if (control.cct().stream()
                                .mapToInt(delay -> (delay.shift() + ":" + delay.multiplier() + ",").length())
                                .sum()
                        + "cc_cct ".length()
                > OptionLine.MAX_BYTES) {
            throw site.reject(
                    Rule.CANNOT_EXPORT,
                    "this table of delays is longer than the " + OptionLine.MAX_BYTES
                            + " bytes that OpenSM reads of a line",
                    "leave out an entry or two");
        }
        if (!byFabric.computeIfAbsent(fabric, first -> control).equals(control)) {
            throw site.reject(
                    Rule.CANNOT_EXPORT,
                    "the runs on this fabric have different congestion controls, and opensm.conf holds one",
                    "choose one with --set");
        }
    }

    /** Empty if no experiment on the fabric has congestion control. */
    public String options(FabricPlan fabric) {
        CongestionControl control = byFabric.get(fabric.name());
        if (control == null) {
            return "";
        }
        BigInteger victims =
                control.victimPorts().stream().map(BigInteger.ONE::shiftLeft).reduce(BigInteger.ZERO, BigInteger::or);
        return CongestionControlTemplates.options(
                control,
                CongestionControlImport.VICTIM_MASK_VALID
                        | CongestionControlImport.THRESHOLD_VALID
                        | CongestionControlImport.MARKING_RATE_VALID,
                String.format(Locale.ROOT, "%0" + OptionType.MASK_DIGITS + "X", victims),
                control.cctiTimer(
                        fabric.subnet().orElseThrow().hardware(),
                        fabric.network().endpoints()));
    }
}
