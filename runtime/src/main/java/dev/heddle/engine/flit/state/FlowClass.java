package dev.heddle.engine.flit.state;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Routing;
import java.util.List;

/**
 * How the switches treat the packets of one traffic.
 *
 * @param routing fitted to as many channels as the traffic has, which it counts from 0
 */
public record FlowClass(ChannelRange channels, Routing routing, boolean isUrgent) {
    public static final Parameter<List<Integer>> CHANNELS = Parameter.optional(
            "channels",
            ValueTypes.nonEmptyList(QuantityTypes.count(0, ChannelRange.MAX_CHANNELS - 1)),
            "The virtual channels that its packets use, such as `0..3`; all if left out. The routing divides these as it would divide all.");

    public static final Parameter<Priority> PRIORITY = Parameter.optional(
            "priority",
            ValueTypes.choice(Priority.class),
            "A `high` traffic goes first at its host, and in a `separable_input_first` allocator. With `islip` it goes first only among the channels of one input port. `low` if left out.");

    public enum Priority {
        LOW,
        HIGH
    }
}
