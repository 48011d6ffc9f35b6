package dev.heddle.routing;

/** The shortest paths of one kind of topology. A route is one of them, or a detour of two. */
public interface MinimalPaths {
    /** A course fits in so many bits. */
    int COURSE_BITS = 8;

    /** The classes of channels that keep one path free of deadlock. */
    int classes();

    /**
     * Offers the next step towards another switch, on one of the given classes.
     *
     * @param course what the last step of this path returned, or 0
     */
    int offer(Hop hop, int target, int course, ChannelRange[] classes);

    /** The local port by which a path to another switch may begin. */
    int firstPort(Hop hop, int target);

    /** The links of a path; {@link HopCounts#UNREACHABLE} if there is none. */
    int links(int from, int to);

    /** A random switch at which two paths may join. */
    int drawSwitch(Hop hop);
}
