package dev.heddle.routing.analysis;

import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.routing.Routing;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds every candidate that a routing can offer at one hop, by running it again for each outcome of its draws. A
 * backlog counts as a draw between idle and jammed.
 */
public final class RouteExplorer {
    private static final int JAMMED = 1 << 24;

    private final Routing routing;
    private final int level;
    private final @Nullable IntUnaryOperator fixedDraws;
    private final List<Integer> outcomes = new ArrayList<>();
    private final List<Integer> bounds = new ArrayList<>();

    /** A head at a switch. */
    public record Position(int switchId, boolean entering, int inputChannel, int note) {}

    /** A candidate, with the note that the packet takes along and the probability of the draws that led to it. */
    public record Choice(int port, ChannelRange channels, int note, double probability) {}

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
    }

    /** One choice per outcome and candidate, so a choice may repeat. */
    public List<Choice> choices(Position position, int destination) {
        List<Choice> choices = new ArrayList<>();
        do {
            Trial trial = new Trial(position, destination);
            routing.route(trial);
            trial.offers.forEach(
                    offer -> choices.add(new Choice(offer.port(), offer.channels(), trial.note, trial.probability)));
        } while (nextOutcomes());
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
                    trial.probability * weight.applyAsDouble(offer.port()) / total)));
        } while (nextOutcomes());
        return shares;
    }

    /** Counts like an odometer whose wheels are the draws made. */
    private boolean nextOutcomes() {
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
        private int draws;
        private double probability = 1;

        Trial(Position position, int destination) {
            this.position = position;
            this.destination = destination;
            this.note = position.note();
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

        @Override
        public void offer(int port, ChannelRange channels, int rank, boolean needsEmpty) {
            offers.add(new Offer(port, channels, rank));
        }
    }
}
