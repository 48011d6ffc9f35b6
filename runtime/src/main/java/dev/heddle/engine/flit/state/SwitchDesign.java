package dev.heddle.engine.flit.state;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.engine.flit.allocator.Allocator;
import dev.heddle.engine.flit.allocator.AllocatorCatalog;
import dev.heddle.routing.ChannelRange;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.util.List;

/**
 * The switch of a flit fabric. The defaults are BookSim's. Delays are in cycles.
 *
 * @param buffer flits per virtual channel
 */
public record SwitchDesign(
        int channels,
        int buffer,
        Delays delays,
        Allocator.Factory channelAllocator,
        Allocator.Factory switchAllocator,
        boolean waitForTailCredit,
        boolean speculative,
        Speedups speedups,
        InjectionChannel injectionChannel) {

    public static final Parameter<Integer> CHANNELS = Parameter.of(
            "channels",
            QuantityTypes.count(1, ChannelRange.MAX_CHANNELS),
            Quantity.of(16),
            "Virtual channels per port.");
    public static final Parameter<Integer> BUFFER = Parameter.of(
            "buffer",
            QuantityTypes.count(1, 1 << 16, Unit.FLITS),
            Quantity.of(8, Unit.FLITS),
            "The input buffer of each channel.");
    public static final Parameter<Integer> ROUTING_DELAY = delay(
            "routing_delay",
            0,
            1,
            "Computing a head's route. With 0 it is looked ahead, as the head enters the buffer.");
    public static final Parameter<Integer> CHANNEL_DELAY =
            delay("channel_allocation_delay", 1, 1, "Allocating an output channel to a head.");
    public static final Parameter<Integer> SWITCH_DELAY =
            delay("switch_allocation_delay", 1, 1, "Allocating the crossbar to a flit.");
    public static final Parameter<Integer> TRAVERSAL_DELAY = delay("traversal_delay", 0, 1, "Crossing the crossbar.");
    public static final Parameter<Integer> CREDIT_DELAY =
            delay("credit_delay", 0, 0, "Processing a credit at a switch.");
    public static final Parameter<Boolean> PIPELINED = Parameter.of(
            "pipelined",
            ValueTypes.FLAG,
            new Value.Flag(true),
            "If false, a routing or traversal of several cycles takes on new work only when it has finished the last, as in BookSim.");
    public static final Parameter<Allocator.Factory> CHANNEL_ALLOCATOR = Parameter.of(
            "channel_allocator", AllocatorCatalog.ALL, Value.Term.of("islip"), "Matches heads with output channels.");
    public static final Parameter<Allocator.Factory> SWITCH_ALLOCATOR = Parameter.of(
            "switch_allocator",
            AllocatorCatalog.ALL,
            Value.Term.of("islip"),
            "Matches inputs with outputs of the crossbar.");
    public static final Parameter<Boolean> WAIT_FOR_TAIL_CREDIT = Parameter.of(
            "wait_for_tail_credit",
            ValueTypes.FLAG,
            new Value.Flag(false),
            "A channel takes a new packet only when the last has left its buffer.");
    public static final Parameter<Boolean> SPECULATIVE = Parameter.of(
            "speculative",
            ValueTypes.FLAG,
            new Value.Flag(false),
            "A head bids for the crossbar while it bids for a channel.");
    public static final Parameter<Integer> INPUT_SPEEDUP = Parameter.of(
            "input_speedup",
            QuantityTypes.count(1, Speedups.MAX),
            Quantity.of(1),
            "Crossbar inputs per port, shared out by channel.");
    public static final Parameter<Integer> OUTPUT_SPEEDUP = Parameter.of(
            "output_speedup",
            QuantityTypes.count(1, Speedups.MAX),
            Quantity.of(1),
            "Crossbar outputs per port, shared out by input port.");
    public static final Parameter<Double> INTERNAL_SPEEDUP = Parameter.of(
            "internal_speedup",
            QuantityTypes.real(1, Speedups.MAX, Unit.NONE),
            Quantity.of(1),
            "Steps of the switch per cycle of the links; fractions carry over.");
    public static final Parameter<InjectionChannel> INJECTION_CHANNEL = Parameter.of(
            "injection_channel",
            ValueTypes.choice(InjectionChannel.class),
            Value.Term.of("next_free"),
            "The channel on which a host starts a packet: the next free one in turn, or one drawn at each attempt.");

    public static final Schema SCHEMA = Schema.of(
                    "`switches`",
                    CHANNELS,
                    BUFFER,
                    ROUTING_DELAY,
                    CHANNEL_DELAY,
                    SWITCH_DELAY,
                    TRAVERSAL_DELAY,
                    CREDIT_DELAY,
                    PIPELINED,
                    CHANNEL_ALLOCATOR,
                    SWITCH_ALLOCATOR,
                    WAIT_FOR_TAIL_CREDIT,
                    SPECULATIVE,
                    INPUT_SPEEDUP,
                    OUTPUT_SPEEDUP,
                    INTERNAL_SPEEDUP,
                    INJECTION_CHANNEL)
            .advising("did you mean `channels`?", List.of("vcs", "VCs", "vc", "num_vcs", "virtual_channels"))
            .advising("did you mean `buffer`?", List.of("vc_buf_size", "depth"));

    public record Delays(
            int routing, int channelAllocation, int switchAllocation, int traversal, int credit, boolean pipelined) {
        /** What a head takes through an empty switch, without speculation or speed-up. */
        public int throughSwitch() {
            return routing + channelAllocation + switchAllocation + traversal;
        }

        /** More cycles than any stage, or its wait for a batch, takes. */
        int horizon() {
            return 2 * (routing + channelAllocation + switchAllocation + traversal + credit + 1);
        }

        boolean isBatched(int stageDelay) {
            return !pipelined && stageDelay > 1;
        }
    }

    public record Speedups(int input, int output, double internal) {
        static final int MAX = 16;
    }

    public enum InjectionChannel {
        NEXT_FREE,
        RANDOM
    }

    private static Parameter<Integer> delay(String name, int least, int fallback, String summary) {
        return Parameter.of(
                name, QuantityTypes.count(least, 1000, Unit.CYCLES), Quantity.of(fallback, Unit.CYCLES), summary);
    }

    public static SwitchDesign of(Settings settings) {
        return new SwitchDesign(
                settings.get(CHANNELS),
                settings.get(BUFFER),
                new Delays(
                        settings.get(ROUTING_DELAY),
                        settings.get(CHANNEL_DELAY),
                        settings.get(SWITCH_DELAY),
                        settings.get(TRAVERSAL_DELAY),
                        settings.get(CREDIT_DELAY),
                        settings.get(PIPELINED)),
                settings.get(CHANNEL_ALLOCATOR),
                settings.get(SWITCH_ALLOCATOR),
                settings.get(WAIT_FOR_TAIL_CREDIT),
                settings.get(SPECULATIVE),
                new Speedups(settings.get(INPUT_SPEEDUP), settings.get(OUTPUT_SPEEDUP), settings.get(INTERNAL_SPEEDUP)),
                settings.get(INJECTION_CHANNEL));
    }

    /** Whether flits can reach an output faster than its link takes them. */
    boolean outrunsLinks() {
        return speedups.output() > 1 || speedups.internal() > 1 || delays.isBatched(delays.traversal());
    }

    /** Whether a flit that has won the crossbar can reach its link after a notice that sets out later. */
    boolean lagsBehindNotices() {
        return speculative && delays.channelAllocation() > delays.switchAllocation();
    }

    /** The fewest cycles that a flit which wins the crossbar, or the credit for its place, takes beside its link's latency. */
    int leastDelay() {
        int allocation = delays.switchAllocation() - (speedups.internal() > 1 ? 1 : 0);
        return Math.min(allocation + delays.traversal(), delays.switchAllocation() + delays.credit());
    }

    /** Channel v of port p is numbered {@code p << channelBits | v}, as an input and as an output. */
    public int channelBits() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(channels - 1);
    }
}
