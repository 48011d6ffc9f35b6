package dev.heddle.workload.traffic;

import dev.heddle.value.Clock;

/** What sources need to know of the fabric that they send on. Sizes count flits, or bytes on the wire. */
public interface SourceContext {
    int MAX_FLITS = 1 << 20;

    /** A flit fabric: each endpoint's link takes a flit per cycle. */
    SourceContext FLITS = new SourceContext() {
        @Override
        public Clock clock() {
            return Clock.CYCLES;
        }

        @Override
        public double capacity(int endpoint) {
            return 1;
        }

        @Override
        public int largestPayload() {
            return MAX_FLITS;
        }

        @Override
        public int overhead() {
            return 0;
        }
    };

    Clock clock();

    /** The size that an endpoint's link carries per tick. */
    double capacity(int endpoint);

    /** What an endpoint can send per tick: its link's capacity, or less if it has an injection limit. */
    default double sendLimit(int endpoint) {
        return capacity(endpoint);
    }

    int largestPayload();

    /** What a packet takes on the wire beyond the size that a model gives it. */
    int overhead();
}
