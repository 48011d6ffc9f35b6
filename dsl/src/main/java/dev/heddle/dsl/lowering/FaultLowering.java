package dev.heddle.dsl.lowering;

import static java.util.Objects.requireNonNull;

import dev.heddle.dsl.model.FaultDraw;
import dev.heddle.dsl.model.FaultEvent;
import dev.heddle.dsl.model.FaultSchedule;
import dev.heddle.fault.FaultSchema;
import dev.heddle.topology.WiredTopology;
import dev.heddle.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Lowers a schedule of faults. */
public final class FaultLowering {
    private static final Map<String, String> KIND_OF_PLURAL =
            Map.of("links", "link", "switches", "switch", "hosts", "host");

    private final Lowering lowering;

    private FaultLowering(Lowering lowering) {
        this.lowering = lowering;
    }

    public static Value.Block lower(FaultSchedule schedule, Lowering lowering) {
        FaultLowering self = new FaultLowering(lowering);
        return lowering.block(
                schedule,
                lowering.name(FaultSchema.NAME, schedule),
                lowering.settings(FaultSchema.SETTINGS, schedule, schedule.getSettings()),
                Lowering.list(FaultSchema.EVENTS, schedule.getEvents(), self::event),
                Lowering.list(FaultSchema.RANDOM, schedule.getDraws(), self::draw));
    }

    private Value event(FaultEvent event) {
        List<Value.Field> fields = new ArrayList<>(List.of(
                lowering.field(FaultSchema.TIME, event.getTime()),
                FaultSchema.ACTION.is(Value.Term.of(event.getAction())),
                FaultSchema.KIND.is(Value.Term.of(event.getKind()))));
        if (event.getNodes() == null) {
            fields.addAll(lowering.end(event.getLeft(), FaultSchema.LEFT, WiredTopology.LEFT_PORT));
            fields.addAll(lowering.end(event.getRight(), FaultSchema.RIGHT, WiredTopology.RIGHT_PORT));
        } else {
            fields.add(lowering.field(FaultSchema.NODES, event.getNodes()));
        }
        if (event.getRate() != null) {
            fields.add(lowering.field(FaultSchema.TO, event.getRate()));
        }
        return lowering.block(event, fields);
    }

    private Value draw(FaultDraw draw) {
        return lowering.block(
                draw,
                FaultSchema.KIND.is(Value.Term.of(requireNonNull(KIND_OF_PLURAL.get(draw.getKind())))),
                lowering.settings(FaultSchema.OF_RANDOM, draw, draw.getSettings()));
    }
}
