package dev.heddle.interop.opensm;

import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.interop.opensm.options.OpenSmOptions;
import dev.heddle.interop.opensm.options.PortKind;
import dev.heddle.plan.FabricPlan;
import java.util.List;

/** What the ports of a subnet can do, which no opensm.conf says. */
record PortCapabilities(int lanes, int tableCapacity) {
    /** The only size seen, on real adapters and in ibsim. */
    static final PortCapabilities USUAL = new PortCapabilities(8, 8);

    /** By the code of {@code max_op_vls}, from 1. */
    static final List<Integer> LANES_OF_CODE = List.of(1, 2, 4, 8, 15);

    /** The least that any port of an InfiniBand fabric has. */
    static PortCapabilities of(FabricPlan fabric) {
        PortHardware hardware = fabric.subnet().orElseThrow().hardware();
        return new PortCapabilities(
                fabric.network()
                        .linkedPorts()
                        .map(hardware::operatingLanes)
                        .min()
                        .orElse(USUAL.lanes()),
                fabric.network()
                        .linkedPorts()
                        .map(hardware::tableCapacity)
                        .min()
                        .orElse(USUAL.tableCapacity()));
    }

    /** With the lanes that {@code max_op_vls} leaves operating on a kind of port. A code of 0, or one past the last, sets no bound. */
    PortCapabilities under(OpenSmOptions options, PortKind kind) {
        int operating = kind.laneKeys()
                .mapToLong(key -> options.number(options.number(key) == 0 ? "max_op_vls" : key))
                .filter(code -> code >= 1 && code <= LANES_OF_CODE.size())
                .mapToInt(code -> LANES_OF_CODE.get((int) code - 1))
                .reduce(lanes, Math::min);
        return new PortCapabilities(operating, tableCapacity);
    }

    /** Only the low bits of a lane's number are kept. */
    int fold(int lane) {
        return lanes == InfiniBandStandard.MANAGEMENT_LANE ? lane : lane % lanes;
    }
}
