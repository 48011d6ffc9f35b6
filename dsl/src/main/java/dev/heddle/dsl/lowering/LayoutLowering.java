package dev.heddle.dsl.lowering;

import dev.heddle.configuration.StudySchema;
import dev.heddle.dsl.model.Fabric;
import dev.heddle.dsl.model.FloorLayout;
import dev.heddle.dsl.model.PartsList;
import dev.heddle.dsl.model.RackBlock;
import dev.heddle.dsl.scoping.FabricChain;
import dev.heddle.dsl.syntax.ModelLocations;
import dev.heddle.layout.LayoutSchema;
import dev.heddle.layout.floor.FloorSchema;
import dev.heddle.layout.parts.PartsSchema;
import dev.heddle.rule.Rule;
import dev.heddle.value.Quantity;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Lowers what a layout holds beside its properties: named racks, groups of hosts, its parts list and further fabrics. */
public final class LayoutLowering {
    private LayoutLowering() {}

    /** All that stand on its floor. */
    static List<Fabric> fabrics(FloorLayout layout) {
        return Stream.concat(Stream.of(layout.getFabric()), layout.getOthers().stream())
                .toList();
    }

    /** The one among those that a fabric is or extends; the nearest if there are several. */
    static Optional<Fabric> standingFor(Fabric fabric, FloorLayout layout) {
        return FabricChain.of(fabric).stream().filter(fabrics(layout)::contains).reduce((base, nearer) -> nearer);
    }

    /** Each field is left out if it would be empty. The own fabric is the one that the configuration holds itself. */
    static List<Field> floor(FloorLayout layout, Value.Block properties, Fabric own, Lowering lowering) {
        Fabric replaced = standingFor(own, layout).orElse(own);
        List<Field> fields = new ArrayList<>(List.of(
                Lowering.list(FloorSchema.RACKS, layout.getRacks(), rack -> rack(rack, lowering)),
                Lowering.list(
                        FloorSchema.HOSTS,
                        layout.getHostGroups(),
                        hosts -> lowering.block(
                                hosts,
                                lowering.field(FloorSchema.NODES, hosts.getNodes()),
                                lowering.settings(FloorSchema.SETTINGS, hosts, hosts.getSettings()))),
                Lowering.list(
                        StudySchema.OTHER_FABRICS,
                        fabrics(layout).stream()
                                .filter(fabric -> !fabric.equals(replaced))
                                .toList(),
                        fabric -> other(fabric, own, layout, lowering))));
        fields.removeIf(field -> field.value().equals(Value.Sequence.of()));
        if (!replaced.equals(layout.getFabric())) {
            fields.add(StudySchema.OWN_PLACE.is(Quantity.of(fabrics(layout).indexOf(replaced))));
        }
        lowering.named(properties, LayoutSchema.PARTS, PartsList.class, LayoutLowering::parts)
                .map(LayoutSchema.PARTS_LIST::is)
                .ifPresent(fields::add);
        return fields;
    }

    private static Value other(Fabric fabric, Fabric own, FloorLayout layout, Lowering lowering) {
        if (FabricChain.isInfiniBand(fabric) == FabricChain.isInfiniBand(own)) {
            return FabricLowering.lower(fabric, lowering);
        }
        lowering.diagnostics.report(
                Rule.CONFLICTING_PROPERTIES,
                ModelLocations.of(layout),
                "the fabrics of one floor must all have a `standard`, or all have none",
                "");
        return Value.Invalid.INSTANCE;
    }

    private static Value rack(RackBlock rack, Lowering lowering) {
        List<Field> fields = new ArrayList<>(List.of(
                lowering.name(FloorSchema.NAME, rack),
                lowering.settings(FloorSchema.SETTINGS, rack, rack.getSettings())));
        Optional.ofNullable(rack.getSize()).ifPresent(size -> fields.add(lowering.field(FloorSchema.SIZE, size)));
        return lowering.block(rack, fields);
    }

    public static Value parts(PartsList list, Lowering lowering) {
        return lowering.block(
                list,
                lowering.name(PartsSchema.NAME, list),
                Lowering.list(
                        PartsSchema.PARTS,
                        list.getParts(),
                        part -> lowering.block(
                                part,
                                lowering.name(PartsSchema.NAME, part),
                                PartsSchema.KIND.is(Value.Term.of(part.getKind())),
                                lowering.settings(PartsSchema.SETTINGS, part, part.getSettings()))));
    }
}
