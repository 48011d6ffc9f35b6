package dev.heddle.topology.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;

/** Draws a well-mixed graph: lays a simple one by arithmetic, and then rewires it at random. */
public final class RandomOrbitGraphs {
    private static final int MOVES_PER_PORT = 5;
    private static final int MOST_ROUNDS = 200;

    private final GraphSymmetry symmetry;
    private final int slots;
    private final List<OrbitGraph.Orbit> orbits = new ArrayList<>();

    private RandomOrbitGraphs(GraphSymmetry symmetry) {
        this.symmetry = symmetry;
        slots = symmetry.slots();
    }

    /**
     * The degree must be less than the switches, and their product even. Empty if no connected graph with enough local
     * links turns up. O(ports * degree) for each round, of which it nearly always takes one.
     */
    public static Optional<OrbitGraph> draw(GraphSymmetry symmetry, UniformRandomProvider random) {
        OrbitGraph graph = new RandomOrbitGraphs(symmetry).lay();
        RewiringMoves rewiring = new RewiringMoves(graph, false, random);
        for (int round = 0; round < MOST_ROUNDS; round++) {
            for (long move = 0; move < (long) MOVES_PER_PORT * symmetry.ports(); move++) {
                rewiring.tryMove();
            }
            if (graph.localOrbits() >= symmetry.localOrbits() && graph.isConnected()) {
                return Optional.of(graph);
            }
        }
        return Optional.empty();
    }

    private OrbitGraph lay() {
        int degree = symmetry.degree();
        int least = Math.max(0, degree - slots * (symmetry.groups() - 1));
        int most = Math.min(slots - 1, symmetry.groups() == 1 ? degree : degree - 1);
        int local = Math.max(least, Math.min(most, (2 * symmetry.localOrbits() + slots - 1) / slots));
        if (local * slots % 2 == 1) {
            local += local < most ? 1 : -1;
        }
        for (int step = 1; step <= local / 2; step++) {
            rotate(slots, step, 0);
        }
        rotate(local % 2 * slots / 2, slots / 2, 0);
        layBetweenGroups(degree - local);
        return OrbitGraph.of(symmetry, orbits).orElseThrow();
    }

    /** A rotation gives each slot two links, and a reflection one. Step {@code slots / 2} of offset 1 comes last. */
    private void layBetweenGroups(int links) {
        int groups = symmetry.groups();
        int offsets = (groups - 1) / 2;
        int rotations = Math.min(links / 2, offsets * slots);
        for (int i = 0; i < rotations; i++) {
            rotate(slots, i / offsets + slots / 2 + 1, offsets - i % offsets);
        }
        for (int axis = 0; axis < links - 2 * rotations; axis++) {
            if (groups % 2 == 0) {
                reflect(axis);
            } else {
                rotate(slots / 2, slots / 2, 1);
            }
        }
    }

    private void rotate(int count, int step, int offset) {
        IntStream.range(0, count)
                .forEach(slot -> orbits.add(new OrbitGraph.Orbit(slot, (slot + step) % slots, offset)));
    }

    private void reflect(int axis) {
        IntStream.range(0, slots)
                .mapToObj(slot -> new OrbitGraph.Orbit(slot, Math.floorMod(axis - slot, slots), symmetry.groups() / 2))
                .filter(orbit -> orbit.from() <= orbit.to())
                .forEach(orbits::add);
    }
}
