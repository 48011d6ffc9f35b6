package dev.heddle.workload.job;

/** What one rank of a job sends to another. Two messages are the same only if they are one object. */
public final class Message {
    private final int job;
    private final int source;
    private final int destination;
    private final long size;

    public Message(int job, int source, int destination, long size) {
        this.job = job;
        this.source = source;
        this.destination = destination;
        this.size = size;
    }

    /** The job's place among those of its experiment. */
    public int job() {
        return job;
    }

    /** The endpoint that sends it. */
    public int source() {
        return source;
    }

    /** The endpoint that receives it. */
    public int destination() {
        return destination;
    }

    /** Bytes of payload, or flits. A message of size 0 takes one packet of the least size. */
    public long size() {
        return size;
    }
}
