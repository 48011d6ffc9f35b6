package dev.heddle.metric;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.catalog.DataRates;
import dev.heddle.infiniband.qos.Qos;
import dev.heddle.value.Clock;
import dev.heddle.value.Json;

/**
 * What a model promises a service level, which results carry so that it can stand beside what was measured.
 *
 * @param bandwidth in Gbps; NaN if none is stated
 * @param deadline in nanoseconds; NaN if none is stated
 */
public record LevelPromise(String level, double bandwidth, double deadline) {
    public static LevelPromise of(Qos.Level level) {
        return new LevelPromise(
                level.name(),
                level.bandwidth() > 0 ? Math.rint(1e6 * DataRates.gigabits(level.bandwidth())) / 1e6 : Double.NaN,
                Double.isFinite(level.deadline()) ? Clock.PICOSECONDS.inUnits(level.deadline()) : Double.NaN);
    }

    public static LevelPromise of(JsonNode json) {
        return new LevelPromise(
                json.path("level").asText(),
                json.path("bandwidth").asDouble(Double.NaN),
                json.path("deadline").asDouble(Double.NaN));
    }

    public ObjectNode toJson() {
        return Json.object()
                .put("level", level)
                .put("bandwidth", Double.isNaN(bandwidth) ? null : bandwidth)
                .put("deadline", Double.isNaN(deadline) ? null : deadline);
    }
}
