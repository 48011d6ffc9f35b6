package dev.heddle.topology.search;

import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.ArraySampler;

/**
 * A graph with more symmetry than a rotation of its groups: a voltage graph over the semidirect product of Z(m) and Z(k),
 * in which a step in Z(k) multiplies by the twist. Where the twist is not 1, steps do not commute, which avoids the short
 * cycles that a large cyclic symmetry forces. Only the few switches of its base have links of their own choosing.
 */
final class MetacyclicGraph {
    private static final int SAMPLE_MOVES = 50;

    private final Shape shape;
    private final UniformRandomProvider random;
    private final int[] powers;

    /** With m groups. Slot {@code j * base + s} is switch s of the base, moved by j in Z(k). */
    private final OrbitGraph lifted;

    private final BitParallelBfs search;

    /** By port of the base. A voltage is {@code x + m * j}. */
    private final int[] mate;

    private final int[] voltage;

    /** The group, and the switches that the base has. */
    record Shape(int m, int k, int twist, int base) {}

    MetacyclicGraph(Shape shape, int degree, UniformRandomProvider random) {
        this.shape = shape;
        this.random = random;
        powers = IntStream.iterate(1, power -> power * shape.twist() % shape.m())
                .limit(shape.k())
                .toArray();
        lifted = new OrbitGraph(new GraphSymmetry(shape.m() * shape.k() * shape.base(), degree, shape.m(), 0));
        search = new BitParallelBfs(lifted);
        mate = new int[shape.base() * degree];
        voltage = new int[mate.length];
    }

    private int times(int one, int other) {
        int m = shape.m();
        return (one + powers[one / m] * (other % m)) % m + (one / m + other / m) % shape.k() * m;
    }

    private int inverse(int element) {
        int j = (shape.k() - element / shape.m()) % shape.k();
        return Math.floorMod(-powers[j] * (element % shape.m()), shape.m()) + j * shape.m();
    }

    private int draw() {
        return random.nextInt(shape.m() * shape.k());
    }

    private void join(int port, int other, int element) {
        lead(port, other, element);
        lead(other, port, inverse(element));
    }

    private void lead(int port, int to, int element) {
        mate[port] = to;
        voltage[port] = element;
        for (int j = 0; j < shape.k(); j++) {
            int reached = times(j * shape.m(), element);
            lifted.lead(j * mate.length + port, reached / shape.m() * mate.length + to, reached % shape.m());
        }
    }

    /** Anneals from a random start. Returns the best simple graph that it has met, with so many groups, which divide m. */
    Optional<OrbitGraph> anneal(long moves, int groups) {
        int[] order = IntStream.range(0, mate.length).toArray();
        ArraySampler.shuffle(random, order);
        IntStream.range(0, order.length / 2).forEach(i -> join(order[2 * i], order[2 * i + 1], draw()));
        PathLengths current = search.read();
        PathLengths best = new PathLengths(DistanceTracker.ENDLESS, 0);
        Optional<OrbitGraph> found = Optional.empty();
        DoubleSummaryStatistics changes = new DoubleSummaryStatistics();
        for (long move = -SAMPLE_MOVES; move < moves; move++) {
            Runnable takeBack = move();
            PathLengths reading = search.read();
            boolean wasWhole = current.diameter() != DistanceTracker.ENDLESS;
            double rise = reading.diameter() == DistanceTracker.ENDLESS
                    ? Double.POSITIVE_INFINITY
                    : (double) (reading.sum() - current.sum());
            if (move < 0 && wasWhole && Double.isFinite(rise)) {
                changes.accept(Math.abs(rise));
            }
            double temperature = changes.getAverage() * CoolingSchedule.temperatureAt((double) move / (double) moves);
            if (wasWhole && rise > 0 && random.nextDouble() >= StrictMath.exp(-rise / temperature)) {
                takeBack.run();
                continue;
            }
            current = reading;
            if (current.isBetterThan(best) && IntStream.range(0, mate.length).allMatch(lifted::isSimple)) {
                best = current;
                found = Optional.of(lifted.withGroups(groups));
            }
        }
        return found;
    }

    /** A new voltage for one link, or two links trade their second ends. Returns how to take that back. */
    private Runnable move() {
        int first = random.nextInt(mate.length);
        int second = random.nextInt(4) == 0 ? first : random.nextInt(mate.length);
        int firstMate = mate[first];
        int secondMate = mate[second];
        int firstVoltage = voltage[first];
        int secondVoltage = voltage[second];
        int apart = draw();
        if (second == first || second == firstMate) {
            join(first, firstMate, apart);
        } else {
            join(first, secondMate, times(apart, secondVoltage));
            join(second, firstMate, times(inverse(apart), firstVoltage));
        }
        return () -> {
            join(first, firstMate, firstVoltage);
            join(second, secondMate, secondVoltage);
        };
    }
}
