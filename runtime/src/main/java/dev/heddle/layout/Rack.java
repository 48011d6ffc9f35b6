package dev.heddle.layout;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.layout.floor.FloorPosition;
import dev.heddle.layout.floor.Footprint;
import dev.heddle.layout.floor.RackSite;
import dev.heddle.value.Json;
import java.util.List;

/**
 * What one rack holds.
 *
 * @param devices from the bottom up
 * @param switches those of the fabric under study, by their numbers in it
 * @param hosts the same
 * @param load with the ends of the cables
 */
public record Rack(RackSite site, List<Integer> devices, List<Integer> switches, List<Integer> hosts, Footprint load) {
    public String name() {
        return site.name();
    }

    public FloorPosition position() {
        return site.position();
    }

    public ObjectNode toJson() {
        return Json.object()
                .put("name", name())
                .put("column", position().column())
                .put("row", position().row())
                .put("switches", switches.size())
                .put("units", load.units())
                .put("power", load.power());
    }
}
