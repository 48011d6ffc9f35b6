package dev.heddle.dsl.lowering;

import dev.heddle.dsl.model.ArbitrationBlock;
import dev.heddle.dsl.model.LaneThreshold;
import dev.heddle.dsl.model.ModelPackage;
import dev.heddle.dsl.model.QosProfile;
import dev.heddle.dsl.model.ServiceLevel;
import dev.heddle.dsl.model.VirtualLane;
import dev.heddle.dsl.syntax.ModelLocations;
import dev.heddle.infiniband.qos.QosSchema;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Field;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;

/** Lowers a qos. Lanes and nodes stay names, which the runtime resolves. */
public final class QosLowering {
    private final Lowering lowering;

    private QosLowering(Lowering lowering) {
        this.lowering = lowering;
    }

    public static Value.Block lower(QosProfile qos, Lowering lowering) {
        QosLowering self = new QosLowering(lowering);
        return lowering.block(
                qos,
                lowering.name(QosSchema.NAME, qos),
                lowering.settings(QosSchema.SETTINGS, qos, qos.getSettings()),
                Lowering.list(QosSchema.LANES, qos.getLanes(), self::lane),
                Lowering.list(QosSchema.LEVELS, qos.getLevels(), self::level),
                Lowering.list(QosSchema.ARBITRATIONS, qos.getArbitrations(), self::arbitration),
                Lowering.list(QosSchema.THRESHOLDS, qos.getThresholds(), self::threshold));
    }

    private Value lane(VirtualLane lane) {
        return lowering.block(
                lane,
                lowering.name(QosSchema.NAME, lane),
                lowering.field(QosSchema.NUMBER, lane.getNumber()),
                lowering.settings(QosSchema.OF_LANE, lane, lane.getSettings()));
    }

    private Value level(ServiceLevel level) {
        return lowering.block(
                level,
                lowering.name(QosSchema.NAME, level),
                lowering.field(QosSchema.NUMBER, level.getNumber()),
                laneName(level, ModelPackage.Literals.SERVICE_LEVEL__LANE),
                lowering.settings(QosSchema.OF_LEVEL, level, level.getSettings()));
    }

    private Value threshold(LaneThreshold threshold) {
        return lowering.block(
                threshold,
                laneName(threshold, ModelPackage.Literals.LANE_THRESHOLD__LANE),
                lowering.field(QosSchema.POLICY, threshold.getPolicy()));
    }

    private Field laneName(EObject owner, EReference reference) {
        return QosSchema.LANE.is(lowering.sources.mark(
                Value.Term.of(ModelLocations.of(owner, reference).text()), ModelLocations.standIn(owner, reference)));
    }

    private Value arbitration(ArbitrationBlock block) {
        List<Field> fields =
                new ArrayList<>(List.of(lowering.settings(QosSchema.OF_ARBITRATION, block, block.getSettings())));
        if (block.getPorts() != null) {
            fields.addAll(lowering.end(block.getPorts(), QosSchema.ON, QosSchema.PORT));
        }
        return lowering.block(block, fields);
    }
}
