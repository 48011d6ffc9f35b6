package dev.heddle.infiniband.link;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.CatalogFamily;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.util.List;

/**
 * What {@code standard = infiniband(...)} says of a fabric. Sizes are in bytes.
 *
 * @param mtu the largest payload
 * @param lanes the data lanes of each port
 */
public record InfiniBandStandard(
        LinkSpeed speed, int width, int mtu, int lanes, int tableCapacity, int lmc, int overhead) {
    /** Credits and arbitration weights count in blocks of this many bytes, and a packet takes whole blocks. */
    public static final int BLOCK_BYTES = 64;

    public static final int MAX_MTU = 4096;
    /** The lane of subnet management, which carries no data. The data lanes are those below it. */
    public static final int MANAGEMENT_LANE = 15;

    public static final int MAX_PORTS = 254;

    static final Parameter<LinkSpeed> SPEED =
            Parameter.of("speed", LinkSpeed.TYPE, Value.Term.of("EDR"), "The speed of a link.");
    static final Parameter<Integer> WIDTH = Parameter.of(
            "width", QuantityTypes.oneOf(Unit.NONE, 1, 2, 4, 8, 12), Quantity.of(4), "The physical lanes of a link.");
    static final Parameter<Integer> LANES = Parameter.of(
            "lanes",
            QuantityTypes.oneOf(Unit.NONE, 1, 2, 4, 8, 15),
            Quantity.of(8),
            "The virtual data lanes that a port has.");
    static final Parameter<Integer> TABLE_CAPACITY = Parameter.of(
            "table_capacity",
            QuantityTypes.count(1, 64),
            Quantity.of(8),
            "The entries that each arbitration table of a port holds.");
    private static final Parameter<Integer> MTU = Parameter.of(
            "mtu",
            QuantityTypes.oneOf(Unit.BYTES, 256, 512, 1024, 2048, MAX_MTU),
            Quantity.of(4, Unit.KIBIBYTES),
            "The largest payload of a packet.");
    private static final Parameter<Integer> LMC = Parameter.of(
            "lmc",
            QuantityTypes.count(0, 7),
            Quantity.of(0),
            "Each host takes 2 to this power of the subnet's addresses.");
    private static final Parameter<Integer> OVERHEAD = Parameter.of(
            "overhead",
            QuantityTypes.count(0, 256, Unit.BYTES),
            Quantity.of(26, Unit.BYTES),
            "The headers and checksums of a packet; a global header adds 40 B.");

    public static final CatalogFamily<InfiniBandStandard> ALL = new CatalogFamily<>(
            "standard",
            List.of(CatalogEntry.of(
                    "infiniband(EDR, mtu = 4 KiB)",
                    "Virtual cut-through switching, packet by packet, with credits of 64 bytes for each lane. Times are in nanoseconds.",
                    arguments -> new InfiniBandStandard(
                            arguments.get(SPEED),
                            arguments.get(WIDTH),
                            arguments.get(MTU),
                            arguments.get(LANES),
                            arguments.get(TABLE_CAPACITY),
                            arguments.get(LMC),
                            arguments.get(OVERHEAD)),
                    SPEED,
                    WIDTH,
                    MTU,
                    LANES,
                    TABLE_CAPACITY,
                    LMC,
                    OVERHEAD)));

    public static int blocks(int bytes) {
        return (bytes + BLOCK_BYTES - 1) >> Integer.numberOfTrailingZeros(BLOCK_BYTES);
    }

    /** A full-size packet on the wire. */
    public int fullPacket() {
        return mtu + overhead;
    }
}
