package dev.heddle.routing.analysis;

import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingInputs;
import dev.heddle.topology.Network;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds every candidate that a routing can offer at one hop, by running it again for each outcome of its draws. A
 * backlog counts as a draw between idle and jammed.
 */
public final class RouteExplorer {
    private static final int JAMMED = 1 << 24;

    /** For one hop. A routing with more outcomes than this is not followed to its end. */
    private static final int MOST_CHOICES = 1 << 20;

    private final Routing routing;
    private final @Nullable RoutingInputs inputs;
    private boolean cutShort;
    private final int level;
    private final @Nullable IntUnaryOperator fixedDraws;
    private final List<Integer> outcomes = new ArrayList<>();
    private final List<Integer> bounds = new ArrayList<>();

    /** A head at a switch. Input port and source are {@link Network#NONE} unless the routing tells packets apart by them. */
    public record Position(int switchId, boolean entering, int inputChannel, int note, int inputPort, int source) {
        public static Position entering(int switchId) {
            return new Position(switchId, true, 0, 0, Network.NONE, Network.NONE);
        }
    }

    /** A candidate, with the note and source that the packet takes along, and the probability of the draws that led to it. */
    public record Choice(int port, ChannelRange channels, int note, int source, double probability) {}

    private record Offer(int port, ChannelRange channels, int rank) {}

    public RouteExplorer(Routing routing) {
        this(routing, Hop.ANY_LEVEL);
    }

    /** For the packets of one service level. */
    public RouteExplorer(Routing routing, int level) {
        this(routing, level, null);
    }

    /** For packets that all draw alike: the operator takes the bound of each draw, and gives its one outcome. */
    public RouteExplorer(Routing routing, int level, @Nullable IntUnaryOperator fixedDraws) {
        this.fixedDraws = fixedDraws;
        this.routing = routing;
        this.level = level;
        inputs = routing.inputs().orElse(null);
    }

    /** Where a head is that has taken a choice out of a port to another switch. */
    public Position after(Network network, int port, Choice choice, int channel) {
        return new Position(
                network.neighbour(port),
                false,
                channel,
                choice.note(),
                inputs == null ? Network.NONE : network.localPort(network.peer(port)),
                choice.source());
    }

    /** The channels that stand for all of a choice's. Ranges that overlap do so at one of them. */
    IntStream distinctChannels(Choice choice) {
        ChannelRange range = choice.channels();
        long apart = inputs == null ? 1L << range.last() : inputs.channels();
        return IntStream.rangeClosed(range.first(), range.last())
                .filter(channel -> channel == range.first() || (apart >>> channel & 1) == 1);
    }

    /** Whether some hop had too many outcomes to list. */
    boolean isCutShort() {
        return cutShort;
    }

    /** One choice per outcome and candidate, so a choice may repeat. */
    public List<Choice> choices(Position position, int destination) {
        List<Choice> choices = new ArrayList<>();
        do {
            Trial trial = new Trial(position, destination);
            routing.route(trial);
            trial.offers.forEach(offer -> choices.add(
                    new Choice(offer.port(), offer.channels(), trial.note, trial.keptSource(), trial.probability)));
        } while (nextOutcomes(choices.size()));
        return choices;
    }

    /**
     * How a stream of packets divides. For each outcome of the draws, the candidates of the best rank share it by the
     * weights of their local ports. A port of weight 0 is no candidate, so the shares may come to less than 1.
     */
    public List<Choice> shares(Position position, int destination, IntToDoubleFunction weight) {
        List<Choice> shares = new ArrayList<>();
        do {
            Trial trial = new Trial(position, destination);
            routing.route(trial);
            trial.offers.removeIf(offer -> weight.applyAsDouble(offer.port()) == 0);
            int best = trial.offers.stream().mapToInt(Offer::rank).min().orElse(0);
            trial.offers.removeIf(offer -> offer.rank() > best);
            double total = trial.offers.stream()
                    .mapToDouble(offer -> weight.applyAsDouble(offer.port()))
                    .sum();
            trial.offers.forEach(offer -> shares.add(new Choice(
                    offer.port(),
                    offer.channels(),
                    trial.note,
                    trial.keptSource(),
                    trial.probability * weight.applyAsDouble(offer.port()) / total)));
        } while (nextOutcomes(shares.size()));
        return shares;
    }

    /** Counts like an odometer whose wheels are the draws made. */
    private boolean nextOutcomes(int found) {
        if (found > MOST_CHOICES) {
            cutShort = true;
            outcomes.clear();
            bounds.clear();
        }
        for (int last = outcomes.size() - 1; last >= 0; last--) {
            if (outcomes.get(last) + 1 < bounds.get(last)) {
                outcomes.set(last, outcomes.get(last) + 1);
                return true;
            }
            outcomes.remove(last);
            bounds.remove(last);
        }
        return false;
    }

    private final class Trial implements Hop {
        private final Position position;
        private final int destination;
        private final List<Offer> offers = new ArrayList<>();
        private int note;
        private final int source;
        private int draws;
        private int queuesRead;
        private double probability = 1;

        Trial(Position position, int destination) {
            this.position = position;
            this.destination = destination;
            this.note = position.note();
            int[] senders = inputs == null || !position.entering()
                    ? new int[0]
                    : inputs.network().endpointsOn(position.switchId());
            source = senders.length == 0 ? position.source() : senders[draw(senders.length)];
        }

        int keptSource() {
            return inputs != null && inputs.source() ? source : Network.NONE;
        }

        @Override
        public int source() {
            return source;
        }

        @Override
        public int inputPort() {
            return inputs != null && position.entering() && source != Network.NONE
                    ? inputs.network().exitPort(source)
                    : position.inputPort();
        }

        @Override
        public int switchId() {
            return position.switchId();
        }

        @Override
        public int destination() {
            return destination;
        }

        @Override
        public boolean entering() {
            return position.entering();
        }

        @Override
        public int inputChannel() {
            return position.inputChannel();
        }

        @Override
        public int level() {
            return level;
        }

        @Override
        public int note() {
            return note;
        }

        @Override
        public void note(int value) {
            note = value;
        }

        @Override
        public int draw(int bound) {
            if (fixedDraws != null) {
                return fixedDraws.applyAsInt(bound);
            }
            if (draws == outcomes.size()) {
                outcomes.add(0);
                bounds.add(bound);
            }
            probability /= bound;
            return outcomes.get(draws++);
        }

        @Override
        public int backlog(int port) {
            return draw(2) * JAMMED;
        }

        /** Only the first may be jammed, which is enough to tip a comparison of sums either way. */
        @Override
        public int queue(int switchId, int port) {
            return queuesRead++ == 0 ? backlog(port) : 0;
        }

        @Override
        public void offer(int port, ChannelRange channels, int rank, boolean needsEmpty) {
            offers.add(new Offer(port, channels, rank));
        }
    }
}
