package dev.heddle.routing.algorithm;

import dev.heddle.api.extension.PacketRoutingExtension;
import dev.heddle.catalog.ExtensionLoader;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.routing.InterSwitchRouting;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.routing.RoutingInputs;
import dev.heddle.routing.analysis.CreditLoopSearch;
import dev.heddle.rule.Rule;
import dev.heddle.topology.ExtensionFabricView;
import dev.heddle.topology.Network;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A user's routing for each packet, held to the terms of {@link PacketRoutingExtension}. */
final class PacketExtensionRouting extends InterSwitchRouting {
    private final PacketRoutingExtension extension;
    private final PacketRoutingExtension.Router router;
    private final RoutingContext context;
    private final int escapes;

    /** By first and last channel, so that an offer allocates nothing. */
    private final ChannelRange[] ranges;

    // What the router has been seen to use. Only the search changes these, before any run.
    private boolean searching = true;
    private boolean readsSource;
    private long channelsApart;
    private boolean adapts;
    private boolean isFreeOfLoops;

    private PacketExtensionRouting(
            PacketRoutingExtension extension, Map<String, Double> arguments, RoutingContext context) {
        super(context);
        this.extension = extension;
        this.context = context;
        int channels = context.channels();
        router = extension.fit(new ExtensionFabricView(context.network()), channels, arguments);
        escapes = router.escapeChannels();
        ranges = IntStream.range(0, channels * channels)
                .mapToObj(i -> new ChannelRange(i / channels, i % channels))
                .toArray(ChannelRange[]::new);
    }

    static RoutingAlgorithm of(PacketRoutingExtension extension, Map<String, Double> arguments) {
        return (context, site) -> {
            context.requireFlits(site);
            return ExtensionLoader.call(
                    extension,
                    () -> new PacketExtensionRouting(extension, arguments, context).searched(),
                    Rule.ROUTING_MISMATCH,
                    site);
        };
    }

    /** Follows all routes, and again as long as that shows the router to tell more packets apart than the search did. */
    private Routing searched() {
        Optional<RoutingInputs> assumed;
        do {
            assumed = inputs();
            CreditLoopSearch search = new CreditLoopSearch(context.network(), this);
            isFreeOfLoops = search.find().isEmpty() && !search.gaveUp();
        } while (!assumed.equals(inputs()));
        searching = false;
        return this;
    }

    @Override
    public void routeTowards(int target, Hop hop) {
        CheckedHead head = new CheckedHead(hop);
        router.route(head);
        if (head.offers == 0 || (escapes > 0 && !head.canEscape)) {
            throw head.refusal(head.offers == 0 ? "offers nothing" : "offers no escape channel");
        }
    }

    @Override
    public Optional<RoutingInputs> inputs() {
        return Optional.of(new RoutingInputs(context.network(), readsSource, channelsApart));
    }

    @Override
    public boolean isDeadlockFreeByConstruction() {
        return isFreeOfLoops;
    }

    @Override
    public boolean isAdaptive() {
        return adapts;
    }

    @Override
    public int escapeChannels() {
        return escapes;
    }

    @Override
    public int maxCandidates() {
        return PacketRoutingExtension.MAX_OFFERS;
    }

    private final class CheckedHead implements PacketRoutingExtension.Head {
        private final Hop hop;
        private int offers;
        private boolean canEscape;

        CheckedHead(Hop hop) {
            this.hop = hop;
        }

        @Override
        public int switchId() {
            return hop.switchId();
        }

        @Override
        public int source() {
            if (searching) {
                readsSource = true;
            }
            return Math.max(0, hop.source());
        }

        @Override
        public int destination() {
            return hop.destination();
        }

        @Override
        public int inputPort() {
            return hop.inputPort();
        }

        @Override
        public int inputChannel() {
            if (searching) {
                channelsApart = -1;
            }
            return hop.inputChannel();
        }

        @Override
        public int state() {
            return hop.note();
        }

        @Override
        public void state(int bits) {
            hop.note(bits);
        }

        @Override
        public int draw(int bound) {
            if (bound < 1) {
                throw refusal("draws a number below " + bound);
            }
            return hop.draw(bound);
        }

        @Override
        public int credits(int port, int firstChannel, int lastChannel) {
            if (searching) {
                adapts = true;
            }
            ChannelRange channels = range(port, firstChannel, lastChannel);
            return Math.max(0, (lastChannel - firstChannel + 1) * context.buffer() - hop.backlog(port, channels));
        }

        @Override
        public void offer(int port, int firstChannel, int lastChannel) {
            ChannelRange channels = range(port, firstChannel, lastChannel);
            Network network = context.network();
            if (network.neighbour(network.port(switchId(), port)) == Network.NONE) {
                throw refusal("offers port %d, which leads to no switch".formatted(port));
            }
            if (offers == PacketRoutingExtension.MAX_OFFERS) {
                throw refusal("makes more than %d offers".formatted(offers));
            }
            if (firstChannel < escapes && lastChannel >= escapes) {
                throw refusal("has escape channels and others in one offer");
            }
            if (searching) {
                channelsApart |= 1L << firstChannel;
                adapts |= offers > 0;
            }
            canEscape |= firstChannel < escapes;
            hop.offer(
                    port,
                    channels,
                    offers++ == 0 ? Hop.PREFERRED : Hop.LAST_RESORT,
                    escapes > 0 && firstChannel >= escapes);
        }

        private ChannelRange range(int port, int first, int last) {
            if (port < 0 || port >= context.network().radix(switchId())) {
                throw refusal("names port %d, which the switch lacks".formatted(port));
            }
            if (first < 0 || last < first || last >= context.channels()) {
                throw refusal("names channels %d to %d, but a port has 0 to %d"
                        .formatted(first, last, context.channels() - 1));
            }
            return ranges[first * context.channels() + last];
        }

        private IllegalArgumentException refusal(String deed) {
            return new IllegalArgumentException("at %s, for %s, `%s` %s"
                    .formatted(
                            context.network().name(switchId()),
                            context.network().endpointNames().name(destination()),
                            extension.name(),
                            deed));
        }
    }
}
