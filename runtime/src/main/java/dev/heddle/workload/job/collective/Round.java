package dev.heddle.workload.job.collective;

import dev.heddle.workload.job.Transfer;

/** What a rank does in one round. A receive takes the message that its sender sends to this rank with the same tag. */
interface Round {
    void send(Transfer transfer, long tag);

    void receive(int from, long tag);
}
