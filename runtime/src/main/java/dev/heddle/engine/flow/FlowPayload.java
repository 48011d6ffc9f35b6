package dev.heddle.engine.flow;

import dev.heddle.workload.job.JobExecutor;
import dev.heddle.workload.job.LongFlow;
import dev.heddle.workload.job.Message;
import dev.heddle.workload.job.Transfer;
import java.util.List;

/** What a {@link Flow} carries: so many pieces of one size over each of its hops. */
sealed interface FlowPayload {
    /** At least one. Only the endpoints matter here. */
    List<Transfer> hops();

    /** On each hop, in bytes on the wire. */
    double size();

    /** The flow's rate if no link holds it back. */
    double limit(Delays delays);

    /** From the end of its sending to the end of its arrival. */
    double latency(Delays delays);

    void sent(long now, long arrival);

    /** So much had not been sent. */
    void lost(Transfer hop, double left, long now);

    /**
     * Of the hops on an idle fabric.
     *
     * @param slowestRate of any endpoint
     * @param latencies their sum
     * @param timePerByte the sum of the times in which each hop's endpoints pass on one byte
     */
    record Delays(double slowestRate, double latencies, double timePerByte) {}

    /** One message. */
    record Single(Message message, double size, JobExecutor jobs) implements FlowPayload {
        @Override
        public List<Transfer> hops() {
            return List.of(message.transfer());
        }

        @Override
        public double limit(Delays delays) {
            return delays.slowestRate();
        }

        @Override
        public double latency(Delays delays) {
            return delays.latencies();
        }

        @Override
        public void sent(long now, long arrival) {
            jobs.left(message, now);
            jobs.arrived(message, arrival);
        }

        @Override
        public void lost(Transfer hop, double left, long now) {
            jobs.lost(message, now);
        }
    }

    /**
     * A long flow. A ring has as many pieces under way as it has ranks, so a step takes at least that share of the time in
     * which one piece goes round. A chain takes that whole time once, for its last piece.
     */
    record Steps(LongFlow flow, double piece, LongFlow.Listener listener) implements FlowPayload {
        @Override
        public List<Transfer> hops() {
            return flow.hops();
        }

        @Override
        public double size() {
            return piece * (double) flow.steps();
        }

        private double timeThrough(Delays delays) {
            return flow.timeInHosts()
                    + delays.latencies()
                    + piece * delays.timePerByte()
                    + hops().size() * rendezvous(delays);
        }

        /** Of the mean hop, whose sender does nothing else in that time. */
        private double rendezvous(Delays delays) {
            return flow.rendezvous().isEmpty()
                    ? 0
                    : (double) flow.rendezvous().getAsLong() + 2 * delays.latencies() / hops().size();
        }

        @Override
        public double limit(Delays delays) {
            double period = Math.max(flow.leastPeriod(), flow.isRing() ? timeThrough(delays) / flow.ranks() : 0);
            double sending = flow.rendezvous().isEmpty() ? 0 : rendezvous(delays) + piece / delays.slowestRate();
            return Math.min(delays.slowestRate(), piece / Math.max(period, sending));
        }

        @Override
        public double latency(Delays delays) {
            return flow.isRing() ? 0 : Math.max(0, timeThrough(delays) - piece / limit(delays));
        }

        @Override
        public void sent(long now, long arrival) {
            listener.ended(0, hops().get(0), arrival);
        }

        @Override
        public void lost(Transfer hop, double left, long now) {
            listener.ended(Math.max(1, Math.min(flow.steps(), (long) Math.ceil(left / piece))), hop, now);
        }
    }
}
