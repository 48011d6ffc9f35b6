package dev.heddle.benchmark;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Sends a random permutation at full rate through a three-level fat tree of 1,024 hosts, in Heddle and in {@code htsim_roce}.
 * Each rate is that of a long run less a short one, which leaves the start-up out.
 */
record AgainstHtsim(String binary) {
    private static final int HALF_RADIX = 8;
    private static final int HOSTS = 2 * HALF_RADIX * HALF_RADIX * HALF_RADIX;
    private static final int PAYLOAD = 4096;
    private static final int START_UP_US = 5;

    /** A record of htsim's log: the time, three ints, and three values of which a sink's first is the bytes that it has. */
    private static final int RECORD_BYTES = 44;

    private static final int RECEIVED_AT = 20;

    private static final String MODEL = """
        fabric Tree {
          standard = infiniband(EDR, mtu = 4 KiB)
          topology = fat_tree(arity = 8, levels = 3, pods = 16)
          routing = nearest_common_ancestor
          links { length = 10 m }
        }
        experiment Permutation on Tree {
          traffic All { pattern = random_permutation(seed = 7)  load = 100%%  arrivals = periodic  source_queue = 4 packets }
          warmup = 0 ns
          measure = %d us
        }
        """;

    private record Work(double hops, double seconds) {
        double millionsPerSecondSince(Work startUp) {
            return (hops - startUp.hops) / (seconds - startUp.seconds) / 1e6;
        }
    }

    /** Heddle simulates longer, so that both take a like time. */
    void compare(int count) throws IOException, InterruptedException {
        Rounds rounds = Rounds.of(count, () -> {
            double heddle = runHeddle(10_000).millionsPerSecondSince(runHeddle(START_UP_US));
            double htsim = runHtsim(1000).millionsPerSecondSince(runHtsim(START_UP_US));
            return new double[] {heddle, htsim, heddle / (2 * htsim)};
        });
        System.out.printf(
                "Million hops of data a second: Heddle %s, htsim %s. Counting its acknowledgements too, the ratio is %s%n",
                rounds.summary(0, "%.2f"), rounds.summary(1, "%.2f"), rounds.summary(2, "%.1f"));
    }

    private static Work runHeddle(int microseconds) throws IOException, InterruptedException {
        Execution run = Execution.ofModel(MODEL.formatted(microseconds), 1);
        return new Work(run.packetHops(), run.seconds());
    }

    private Work runHtsim(int microseconds) throws IOException, InterruptedException {
        List<Integer> order = new ArrayList<>(IntStream.range(0, HOSTS).boxed().toList());
        Collections.shuffle(order, new Random(7));
        IntUnaryOperator next = flow -> order.get((flow + 1) % HOSTS);
        Path folder = Files.createTempDirectory("htsim");
        Files.writeString(
                folder.resolve("flows.cm"),
                IntStream.range(0, HOSTS)
                        .mapToObj(flow -> "%d->%d id %d start 0 size 2000000000%n"
                                .formatted(order.get(flow), next.applyAsInt(flow), flow + 1))
                        .collect(Collectors.joining("", "Nodes %d%nConnections %d%n".formatted(HOSTS, HOSTS), "")));
        String options =
                "-nodes %d -tm flows.cm -end %d -log sink -logtime %s -strat ecmp_host -paths 1 -queue_type lossless_input -mtu %d -linkspeed 100000 -hop_latency 0.05 -switch_latency 0.1 -q 1000"
                        .formatted(HOSTS, microseconds, microseconds * 0.000_999_9, PAYLOAD);
        long began = System.nanoTime();
        new ProcessBuilder(Stream.concat(
                                Stream.of(Path.of(binary).toAbsolutePath().toString()), Stream.of(options.split(" ")))
                        .toList())
                .directory(folder.toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor();
        double seconds = (System.nanoTime() - began) / 1e9;
        ByteBuffer log = ByteBuffer.wrap(Files.readAllBytes(folder.resolve("logout.dat")))
                .order(ByteOrder.nativeOrder());
        int lastSample = log.capacity() - HOSTS * RECORD_BYTES;
        double hops = IntStream.range(0, HOSTS)
                .mapToDouble(flow -> log.getDouble(lastSample + flow * RECORD_BYTES + RECEIVED_AT)
                        / PAYLOAD
                        * switchesBetween(order.get(flow), next.applyAsInt(flow)))
                .sum();
        return new Work(hops, seconds);
    }

    private static int switchesBetween(int host, int other) {
        int perPod = HALF_RADIX * HALF_RADIX;
        return host / HALF_RADIX == other / HALF_RADIX ? 1 : host / perPod == other / perPod ? 3 : 5;
    }
}
