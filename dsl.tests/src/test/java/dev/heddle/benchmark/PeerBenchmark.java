package dev.heddle.benchmark;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Runs Heddle in turn with the peers that it is given, and prints Markdown tables of the ratios. Each run is a new
 * process. {@code docs/reference/performance.md} has the method.
 *
 * <p>Usage, from the root of the checkout: {@code java -cp dsl.tests/target/test-classes THIS_CLASS [--booksim BINARY]
 * [--cnsim BINARY]}
 */
public final class PeerBenchmark {
    private PeerBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Map<String, String> peers = new LinkedHashMap<>();
        for (int i = 0; i + 1 < arguments.length; i += 2) {
            peers.put(arguments[i], arguments[i + 1]);
        }
        if (peers.isEmpty()
                || 2 * peers.size() != arguments.length
                || !Set.of("--booksim", "--cnsim").containsAll(peers.keySet())) {
            System.err.println("usage: PeerBenchmark [--booksim BINARY] [--cnsim BINARY]");
            System.exit(2);
        }
        if (peers.containsKey("--booksim")) {
            AgainstBookSim bookSim = new AgainstBookSim(peers.get("--booksim"));
            bookSim.compareOnSuite();
            bookSim.compareOnTorusExample();
        }
        if (peers.containsKey("--cnsim")) {
            new AgainstCnSim(peers.get("--cnsim")).compareOnMeshes();
        }
    }
}
