package dev.heddle.topology.generator;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Network;
import dev.heddle.value.Quantity;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The hosts of a lattice. They form a grid of their own, numbered row by row, and each switch has a block of it.
 *
 * @param widths of a block, per dimension; a single one gives each switch consecutive hosts
 */
public record HostTiles(List<Integer> widths) {
    static final Parameter<HostTiles> HOSTS = Parameter.of(
            "hosts",
            ValueTypes.nonEmptyList(LatticeCoordinates.HOSTS.type()).map(HostTiles::new),
            Quantity.of(1),
            "Hosts on each switch. A list such as `[2, 2]` gives each switch a tile of a grid of hosts, numbered row by row.");

    double perSwitch() {
        return new LatticeCoordinates(widths).size();
    }

    void check(LatticeCoordinates lattice, ProblemSite site) {
        if (widths.size() != 1) {
            lattice.requireOneEach(widths.size(), "`hosts` needs one number, or one", HOSTS.in(site));
        }
    }

    /** To the ports of each switch from the given one on. */
    void attach(LatticeCoordinates lattice, int firstPort, Network.Builder builder) {
        int hosts = (int) (lattice.size() * perSwitch());
        for (int host = 0; host < hosts; host++) {
            int rest = host;
            int switchId = 0;
            int place = 0;
            int placeStride = 1;
            for (int d = 0; d < lattice.dimensions(); d++) {
                int width = d < widths.size() ? widths.get(d) : 1;
                place += rest % width * placeStride;
                switchId += rest / width % lattice.radix(d) * lattice.stride(d);
                placeStride *= width;
                rest /= width * lattice.radix(d);
            }
            builder.attach(host, switchId, firstPort + place);
        }
    }

    List<Integer> hostDigits(LatticeCoordinates lattice) {
        return widths.size() == 1
                ? lattice.radices()
                : IntStream.range(0, widths.size())
                        .mapToObj(d -> widths.get(d) * lattice.radix(d))
                        .toList();
    }
}
