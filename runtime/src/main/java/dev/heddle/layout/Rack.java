package dev.heddle.layout;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.catalog.Settings;
import dev.heddle.topology.Network;
import dev.heddle.value.Json;
import java.util.List;

/**
 * What one rack holds.
 *
 * @param units of its switches and their hosts
 * @param power of both, in watts
 */
public record Rack(FloorPosition position, List<Integer> switches, double units, double power) {
    static Rack of(FloorPosition position, List<Integer> switches, Network network, Settings properties) {
        Settings ofSwitch = properties.get(LayoutSchema.SWITCHES);
        Settings ofHost = properties.get(LayoutSchema.HOSTS);
        int hosts = switches.stream().mapToInt(s -> network.hostsAt(s).length).sum();
        return new Rack(
                position,
                List.copyOf(switches),
                switches.size() * ofSwitch.get(LayoutSchema.SWITCH_UNITS) + hosts * ofHost.get(LayoutSchema.HOST_UNITS),
                switchPower(
                                switches.size(),
                                switches.stream().mapToInt(network::radix).sum(),
                                properties)
                        + hosts * ofHost.get(LayoutSchema.HOST_POWER));
    }

    public static double switchPower(int switches, int ports, Settings properties) {
        Settings ofSwitch = properties.get(LayoutSchema.SWITCHES);
        return switches * ofSwitch.get(LayoutSchema.SWITCH_POWER) + ports * ofSwitch.get(LayoutSchema.PORT_POWER);
    }

    public ObjectNode toJson() {
        return Json.object()
                .put("column", position.column())
                .put("row", position.row())
                .put("switches", switches.size())
                .put("units", units)
                .put("power", power);
    }
}
