package dev.heddle.routing.grid;

import dev.heddle.routing.HopCounts;
import dev.heddle.topology.Network;
import dev.heddle.topology.generator.LatticeCoordinates;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds the mesh that a network's links form, however its switches are numbered. The first corner is the origin, and its
 * neighbours, in the order of their numbers, give the dimensions. O(links * dimensions).
 */
public final class WiredMesh {
    private final Network network;
    private final int dimensions;
    private final int[] coordinates;

    private WiredMesh(Network network, int dimensions) {
        this.network = network;
        this.dimensions = dimensions;
        coordinates = new int[network.switches() * dimensions];
    }

    public static Optional<CoordinateTable> find(Network network) {
        int corner = IntStream.range(0, network.switches())
                .boxed()
                .min(Comparator.comparingInt(network::degree))
                .orElseThrow();
        int dimensions = network.degree(corner);
        char[] distances = new HopCounts(network).to(corner);
        if (dimensions == 0
                || dimensions > LatticeCoordinates.MAX_DIMENSIONS
                || IntStream.range(0, network.switches()).anyMatch(s -> distances[s] == HopCounts.UNREACHABLE)) {
            return Optional.empty();
        }
        WiredMesh mesh = new WiredMesh(network, dimensions);
        int[] axes = mesh.neighbours(corner).sorted().toArray();
        IntStream.range(0, dimensions).forEach(d -> mesh.coordinates[axes[d] * dimensions + d] = 1);
        IntStream.range(0, network.switches())
                .filter(s -> distances[s] > 1)
                .boxed()
                .sorted(Comparator.comparingInt(s -> distances[s]))
                .forEach(s -> mesh.place(
                        s,
                        mesh.neighbours(s)
                                .filter(other -> distances[other] < distances[s])
                                .toArray()));
        return mesh.table();
    }

    private IntStream neighbours(int switchId) {
        return network.linkedPorts(switchId).filter(network::joinsSwitches).map(network::neighbour);
    }

    /** A switch with only one neighbour that is nearer to the origin lies on an axis. */
    private void place(int switchId, int[] nearer) {
        for (int d = 0; d < dimensions; d++) {
            int dimension = d;
            int most = IntStream.of(nearer)
                    .map(other -> coordinates[other * dimensions + dimension])
                    .max()
                    .orElseThrow();
            coordinates[switchId * dimensions + d] = nearer.length == 1 && most > 0 ? most + 1 : most;
        }
    }

    /** Empty unless each point has one switch, with one link to each neighbouring point and no other. */
    private Optional<CoordinateTable> table() {
        int switches = network.switches();
        LatticeCoordinates lattice = new LatticeCoordinates(IntStream.range(0, dimensions)
                .mapToObj(d -> 1
                        + IntStream.range(0, switches)
                                .map(s -> coordinates[s * dimensions + d])
                                .max()
                                .orElseThrow())
                .toList());
        if (lattice.size() != switches
                || network.switchLinks()
                        != lattice.radices().stream()
                                .mapToInt(radix -> switches - switches / radix)
                                .sum()) {
            return Optional.empty();
        }
        int[] points = IntStream.range(0, switches)
                .map(s -> IntStream.range(0, dimensions)
                        .map(d -> coordinates[s * dimensions + d] * lattice.stride(d))
                        .sum())
                .toArray();
        int[] switchAtPoint = new int[switches];
        IntStream.range(0, switches).forEach(s -> switchAtPoint[points[s]] = s);
        int[] ports = new int[2 * coordinates.length];
        for (int i = 0; i < ports.length; i++) {
            int s = i / (2 * dimensions);
            int d = i / 2 % dimensions;
            int step = i % 2 == 0 ? 1 : -1;
            int beyond = coordinates[i / 2] + step;
            ports[i] = beyond < 0 || beyond == lattice.radix(d)
                    ? 0
                    : portTo(s, switchAtPoint[points[s] + step * lattice.stride(d)]);
        }
        return IntStream.of(points).distinct().count() == switches
                        && IntStream.of(ports).noneMatch(port -> port == Network.NONE)
                ? Optional.of(new CoordinateTable(lattice, coordinates, switchAtPoint, ports))
                : Optional.empty();
    }

    private int portTo(int switchId, int other) {
        return network.linkedPorts(switchId)
                .filter(port -> network.neighbour(port) == other)
                .map(network::localPort)
                .findFirst()
                .orElse(Network.NONE);
    }
}
