package dev.heddle.interop.measurement;

import dev.heddle.infiniband.link.LinkRate;

/**
 * The nanoseconds that a measurement's step takes in its printed model, where no two messages meet on the way. A fit
 * needs thousands of these, which would take the engines minutes.
 */
record ClosedForm(Measurement measurement, LinkRate link, HostCosts costs) {
    // The defaults of an InfiniBand fabric.
    private static final int HEADERS = 26;
    private static final double SWITCH = 100;
    private static final double CABLE = 10;

    static final int SWITCH_PORTS = 64;

    double time(long size) {
        long message = measurement.messageSize(size);
        int window = measurement.tool().window();
        double others = (window - 1) * Math.max(costs.get(HostCosts.Property.MESSAGE_GAP), sending(message));
        return switch (measurement.operation()) {
            case PING_PONG -> 2 * delivery(message);
            case READ -> delivery(message) + delivery(0);
            case STREAM -> others + delivery(message) + delivery(0);
            case STREAM_BOTH_WAYS -> others + delivery(message);
            case ALLREDUCE -> ring(message, 2);
            case ALLGATHER, REDUCE_SCATTER -> ring(message, 1);
            case ALLTOALL -> allToAll(message);
        };
    }

    /** Either the rank that sends over the fabric is busy all the time, or each step waits for the piece before. */
    private double ring(long piece, int laps) {
        int steps = laps * (measurement.machines().ranks() - 1);
        double crossings = Math.ceil((double) steps / measurement.machines().ranksPerHost());
        return Math.max(
                (steps - 1) * (rendezvous(piece) + sending(piece)) + delivery(piece),
                crossings * delivery(piece) + (steps - crossings) * costs.get(HostCosts.Property.LOCAL_LATENCY));
    }

    private double allToAll(long part) {
        Measurement.Machines machines = measurement.machines();
        double sharing = Math.ceil((double) machines.ranksPerHost() / machines.rails());
        return (machines.ranks() - machines.ranksPerHost()) * (delivery(part) + (sharing - 1) * sending(part));
    }

    private double delivery(long message) {
        return rendezvous(message) + sending(message) + costs.get(HostCosts.Property.MESSAGE_OVERHEAD) + latency();
    }

    private double rendezvous(long message) {
        return (double) message >= costs.get(HostCosts.Property.RENDEZVOUS_SIZE) ? 2 * delivery(0) : 0;
    }

    private double sending(long message) {
        double packets = Math.max(1, Math.ceil((double) message / measurement.mtu()));
        return ((double) message + packets * HEADERS)
                / Math.min(1000 * link.bytesPerPico(), costs.get(HostCosts.Property.INJECTION_LIMIT));
    }

    /** Only an all-to-all sends most of its messages from leaf to leaf. */
    private double latency() {
        Measurement.Machines machines = measurement.machines();
        boolean crossesSpines = measurement.operation() == Operation.ALLTOALL
                && (machines.rails() > 1 || machines.hosts() > SWITCH_PORTS / 2);
        return CABLE + (crossesSpines ? 3 : 1) * (SWITCH + CABLE);
    }
}
