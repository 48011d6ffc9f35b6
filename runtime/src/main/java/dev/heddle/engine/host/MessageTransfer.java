package dev.heddle.engine.host;

import dev.heddle.workload.job.Message;
import dev.heddle.workload.traffic.Delivery;

/** A message on its way as packets. The source's thread counts those that leave, and the destination's those that arrive. */
final class MessageTransfer {
    final Message message;

    /** What its packets carry as their {@link Delivery#message}. */
    final int number;

    final long start;

    /** The payload that is not yet in a packet. */
    long uncut;

    long packetsToLeave;
    long packetsToArrive;

    /** Whether its job has been told of a loss. */
    boolean lost;

    MessageTransfer(Message message, int number, long start, int largestPayload) {
        this.message = message;
        this.number = number;
        this.start = start;
        uncut = message.size();
        packetsToLeave = Math.max(1, (uncut + largestPayload - 1) / largestPayload);
        packetsToArrive = packetsToLeave;
    }
}
