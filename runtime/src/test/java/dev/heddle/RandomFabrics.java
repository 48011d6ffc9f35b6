package dev.heddle;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Small fabrics of every kind, drawn from a seed. */
public final class RandomFabrics {
    private final Random random;

    public RandomFabrics(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
    }

    public int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    public String oneOf(String... options) {
        return options[random.nextInt(options.length)];
    }

    private Object[] radices() {
        return random.ints(between(1, 3), 2, 5).boxed().toArray();
    }

    /** With a routing that is free of deadlock on so many channels; if asked, one that takes shortest paths. */
    public String fabric(int channels, boolean minimal, String properties) {
        String general = oneOf("auto", "up_down");
        return switch (between(0, minimal ? 3 : 5)) {
            case 0 ->
                with(
                        Models.call("mesh", radices()),
                        channels > 1 ? oneOf("auto", "xy_yx", "dimension_order") : "auto",
                        properties);
            case 1 -> with(Models.call("torus", radices()), minimal ? "dimension_order" : general, properties);
            case 2 ->
                with(
                        Models.call("fat_tree", between(2, 3), between(1, 3), between(2, 5)),
                        oneOf(general, "nearest_common_ancestor"),
                        properties);
            case 3 ->
                with(
                        Models.call("flattened_butterfly", radices()).replace("}", ", 'hosts': " + between(1, 3) + "}"),
                        minimal ? "auto" : general,
                        properties);
            case 4 ->
                with(
                        Models.call("dragonfly", between(1, 2), between(1, 3), between(1, 2)),
                        channels > 3 ? oneOf("ugal", "minimal") : general,
                        properties);
            default -> irregular(general, properties);
        };
    }

    /** A graph of small diameter, with a routing that has classes enough. */
    public String lowDiameter(String properties) {
        int groups = between(1, 4);
        String topology = oneOf(
                Models.call("slim_fly", between(2, 3)),
                Models.call("random_regular", 2 * between(3, 8), between(3, 5), between(1, 99)),
                Models.call("symmetric", 6 * groups, 4, groups, "'25%'"));
        return with(topology, oneOf("auto", "minimal", "ugal"), properties);
    }

    private static String with(String topology, String routing, String properties) {
        return Models.generated(topology, "'routing': '" + routing + "', " + properties);
    }

    /** A random tree with random further links, parallel ones among them. */
    public String irregular(String routing, String properties) {
        int switches = between(2, 12);
        List<int[]> links = new ArrayList<>();
        for (int s = 1; s < switches; s++) {
            links.add(new int[] {s, between(0, s - 1)});
        }
        for (int extra = between(0, 12); extra > 0; extra--) {
            links.add(new int[] {between(0, switches - 1), between(0, switches - 1)});
        }
        return Models.wired(switches, between(1, 20), links, "'routing': '" + routing + "', " + properties);
    }

    /** Every setting of the switches and links. */
    public String hardware(int channels) {
        String[] allocators = {"'islip'", "'separable_input_first'", Models.call("islip", 3)};
        return """
                'switches': {'channels': %d, 'buffer': '%d flits', 'routing_delay': '%d cycles',
                  'channel_allocation_delay': '%d cycles', 'switch_allocation_delay': '%d cycles',
                  'traversal_delay': '%d cycles', 'credit_delay': '%d cycles', 'channel_allocator': %s,
                  'switch_allocator': %s, 'wait_for_tail_credit': %b, 'speculative': %b, 'pipelined': %b, 'input_speedup': %d,
                  'output_speedup': %d, 'internal_speedup': %s, 'injection_channel': '%s'},
                'links': {'latency': '%d cycles', 'host_latency': '%d cycles'}
                """.formatted(
                        channels,
                        between(1, 6),
                        between(0, 2),
                        between(1, 2),
                        between(1, 2),
                        between(0, 2),
                        between(0, 2),
                        oneOf(allocators),
                        oneOf(allocators),
                        random.nextBoolean(),
                        random.nextBoolean(),
                        random.nextBoolean(),
                        between(1, 2),
                        between(1, 2),
                        oneOf("1", "1", "1.5", "2"),
                        oneOf("next_free", "random"),
                        between(1, 5),
                        between(1, 2));
    }
}
