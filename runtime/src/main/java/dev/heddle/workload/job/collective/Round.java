package dev.heddle.workload.job.collective;

import dev.heddle.workload.job.Transfer;

/** What a rank does in one round. A receive takes the message that its sender sends to this rank with the same tag. */
interface Round {
    void send(Transfer transfer, long tag);

    /**
     * Starts only when the receiver has reached the round that takes it, as large messages do in MPI and NCCL. That keeps a
     * rank that is ahead from sending to one that is still receiving. Learning of it takes no time.
     */
    default void sendWhenAwaited(Transfer transfer, long tag) {
        send(transfer, tag);
    }

    void receive(int from, long tag);
}
