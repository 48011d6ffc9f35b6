package dev.heddle.routing;

import java.util.stream.IntStream;

/** Virtual channels {@code first} to {@code last}, inclusive. */
public record ChannelRange(int first, int last) {
    /** One bit per channel fits a long. */
    public static final int MAX_CHANNELS = Long.SIZE;

    public static ChannelRange all(int channels) {
        return new ChannelRange(0, channels - 1);
    }

    public static ChannelRange only(int channel) {
        return new ChannelRange(channel, channel);
    }

    /** Disjoint classes as even as may be, the lower ones larger. With too few channels, all classes share all. */
    public static ChannelRange[] split(int channels, int classes) {
        return IntStream.range(0, classes)
                .mapToObj(c -> channels < classes
                        ? all(channels)
                        : new ChannelRange(
                                (c * channels + classes - 1) / classes,
                                ((c + 1) * channels + classes - 1) / classes - 1))
                .toArray(ChannelRange[]::new);
    }

    /** Two classes that share the middle channel of an odd number, as in BookSim. */
    public static ChannelRange[] halvesSharingMiddle(int channels) {
        return new ChannelRange[] {
            new ChannelRange(0, channels - channels / 2 - 1), new ChannelRange(channels / 2, channels - 1)
        };
    }
}
