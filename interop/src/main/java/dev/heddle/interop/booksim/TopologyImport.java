package dev.heddle.interop.booksim;

import dev.heddle.configuration.FabricSchema;
import dev.heddle.topology.Network;
import dev.heddle.topology.generator.LatticeCoordinates;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Field;
import dev.heddle.value.Value.Sequence;
import dev.heddle.value.Value.Term;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * BookSim's topology and routing function in Heddle's terms.
 *
 * @param properties of the fabric
 * @param wiring its nodes and cables, if it has no generated topology
 * @param hosts a double, since the size is not yet checked
 */
record TopologyImport(List<Field> properties, List<Field> wiring, double hosts) {

    private static final int TORUS_LATENCY = 2;
    private static final int DRAGONFLY_LOCAL_LATENCY = 10;
    private static final int DRAGONFLY_GLOBAL_LATENCY = 100;
    private static final int CMESH_TILE = 2;
    private static final int LONG_TERMINAL_TILE = 4;

    static TopologyImport of(BookSimSettings settings, Path folder) {
        BookSimAssignment topology = settings.get("topology");
        if (Set.of("mesh", "torus", "fattree", "dragonflynew", "fly").contains(topology.value())
                && !settings.get("c").value().equals("1")) {
            settings.caveat(settings.get("c"), "BookSim ignores `c` on this topology, and so does the model", "");
        }
        return switch (topology.value()) {
            case "mesh" -> grid(settings, 1);
            case "torus" -> grid(settings, settings.flag("use_noc_latency") ? TORUS_LATENCY : 1);
            case "fattree" ->
                generated(
                        settings,
                        Term.of(
                                "fat_tree",
                                new Field("arity", Quantity.of(radix(settings))),
                                new Field("levels", Quantity.of(dimensions(settings)))),
                        1,
                        switches(settings));
            case "cmesh" -> concentratedMesh(settings);
            case "fly" ->
                generated(
                        settings,
                        dimensions(settings) == 1
                                ? new Term("crossbar", radices(settings), List.of())
                                : Term.of(
                                        "butterfly",
                                        new Field("radix", Quantity.of(radix(settings))),
                                        new Field("stages", Quantity.of(dimensions(settings)))),
                        1,
                        switches(settings));
            case "flatfly" -> flatfly(settings);
            case "dragonflynew" -> dragonfly(settings);
            case "anynet" -> AnynetFile.read(settings, folder);
            default ->
                throw settings.unsupported(
                        topology,
                        List.of("mesh", "torus", "cmesh", "fattree", "fly", "flatfly", "dragonflynew", "anynet"));
        };
    }

    private static int radix(BookSimSettings settings) {
        return settings.whole("k", 2, Network.MAX_NODES);
    }

    private static int dimensions(BookSimSettings settings) {
        return settings.whole("n", 1, LatticeCoordinates.MAX_DIMENSIONS);
    }

    private static double switches(BookSimSettings settings) {
        return Math.pow(radix(settings), dimensions(settings));
    }

    private static List<Value> radices(BookSimSettings settings) {
        return Collections.nCopies(dimensions(settings), Quantity.of(radix(settings)));
    }

    private static TopologyImport generated(BookSimSettings settings, Term topology, int latency, double hosts) {
        Value links = latency == 1
                ? Value.Block.of()
                : Value.Block.of(FabricSchema.LATENCY.is(Quantity.of(latency, Unit.CYCLES)));
        return new TopologyImport(
                List.of(
                        FabricSchema.TOPOLOGY.is(settings.from(settings.get("topology"), topology)),
                        FabricSchema.LINKS.is(links)),
                List.of(),
                hosts);
    }

    private static TopologyImport grid(BookSimSettings settings, int latency) {
        return generated(
                settings,
                new Term(settings.get("topology").value(), radices(settings), List.of()),
                latency,
                switches(settings));
    }

    /** BookSim always lays the express links, but only some routing functions use them. */
    private static TopologyImport concentratedMesh(BookSimSettings settings) {
        if (dimensions(settings) != 2 || !settings.get("c").value().equals(String.valueOf(CMESH_TILE * CMESH_TILE))) {
            throw settings.unsupported(
                    settings.get(dimensions(settings) == 2 ? "c" : "n"),
                    "BookSim's cmesh needs `n = 2` and `c = 4` too");
        }
        boolean hasLengths = settings.flag("use_noc_latency");
        List<Field> arguments = new ArrayList<>(
                List.of(new Field("hosts", Sequence.of(Quantity.of(CMESH_TILE), Quantity.of(CMESH_TILE)))));
        if (!settings.get("routing_function").value().endsWith("no_express")) {
            arguments.add(
                    new Field("express", Quantity.of(hasLengths ? CMESH_TILE * radix(settings) / 2 : 1, Unit.CYCLES)));
        }
        return generated(
                settings,
                new Term("concentrated_mesh", radices(settings), arguments),
                hasLengths ? CMESH_TILE : 1,
                switches(settings) * CMESH_TILE * CMESH_TILE);
    }

    private static TopologyImport dragonfly(BookSimSettings settings) {
        if (dimensions(settings) != 1) {
            throw settings.unsupported(settings.get("n"), "BookSim's dragonfly needs `n = 1` too");
        }
        double k = settings.whole("k", 1, Network.MAX_RADIX);
        Term topology = Term.of(
                "dragonfly",
                new Field("hosts", Quantity.of((long) k)),
                new Field("global_latency", Quantity.of(DRAGONFLY_GLOBAL_LATENCY, Unit.CYCLES)));
        return generated(settings, topology, DRAGONFLY_LOCAL_LATENCY, 2 * k * k * (2 * k * k + 1));
    }

    /** BookSim lays the routers out on an x by y floor, which decides both host numbers and link lengths. */
    private static TopologyImport flatfly(BookSimSettings settings) {
        int concentration = settings.whole("c", 1, Network.MAX_RADIX);
        int xr = settings.whole("xr", 1, Network.MAX_RADIX);
        int yr = settings.whole("yr", 1, Network.MAX_RADIX);
        int columns = settings.whole("x", 1, Network.MAX_NODES);
        if (xr * yr != concentration) {
            throw settings.unsupported(settings.get("c"), "BookSim's flatfly needs `c` to be `xr` times `yr`");
        }
        boolean floorIsLattice = columns == radix(settings) && dimensions(settings) <= 2;
        boolean tiled = floorIsLattice && dimensions(settings) == 2;
        if (!tiled && yr > 1 && !settings.get("traffic").value().equals("uniform")) {
            throw settings.unsupported(
                    settings.get("yr"), "hosts are numbered by tiles only with `n = 2` and `x` equal to `k`");
        }
        List<Field> arguments = new ArrayList<>(List.of(new Field(
                "hosts", tiled ? Sequence.of(Quantity.of(xr), Quantity.of(yr)) : Quantity.of(concentration))));
        if (settings.flag("use_noc_latency")) {
            if (!floorIsLattice || Math.max(xr, yr) >= LONG_TERMINAL_TILE) {
                throw settings.unsupported(
                        settings.get(floorIsLattice ? (xr < yr ? "yr" : "xr") : "x"),
                        "link lengths are modelled for `n` up to 2, `x` equal to `k`, and `xr` and `yr` up to 3; or set `use_noc_latency = 0`");
            }
            arguments.add(new Field(
                    "pitch",
                    new Sequence(Stream.of(xr, yr)
                            .limit(dimensions(settings))
                            .<Value>map(step -> Quantity.of(step, Unit.CYCLES))
                            .toList())));
        }
        return generated(
                settings,
                new Term("flattened_butterfly", radices(settings), arguments),
                1,
                switches(settings) * concentration);
    }
}
