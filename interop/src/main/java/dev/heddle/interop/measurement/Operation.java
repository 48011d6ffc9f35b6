package dev.heddle.interop.measurement;

/** What a benchmark does at each size. */
public enum Operation {
    PING_PONG,
    /** One message and an empty one, as an RDMA read or an atomic operation has. */
    READ,
    STREAM,
    STREAM_BOTH_WAYS,
    ALLREDUCE,
    ALLGATHER,
    REDUCE_SCATTER,
    ALLTOALL;

    public boolean isStream() {
        return this == STREAM || this == STREAM_BOTH_WAYS;
    }

    public boolean isCollective() {
        return isRing() || this == ALLTOALL;
    }

    boolean isRing() {
        return this == ALLREDUCE || this == ALLGATHER || this == REDUCE_SCATTER;
    }

    /** The bus bandwidth of a collective over its algorithm's bandwidth. */
    public double busFactor(int ranks) {
        return (this == ALLREDUCE ? 2 : 1) * (ranks - 1.0) / ranks;
    }
}
