package dev.heddle.workload.job;

/** Something that every rank of a job does. It holds no state of a run, so runs on several threads share it. */
public interface Phase {
    /** Called in each iteration, before the first rank enters. */
    Run begin(PhaseContext context);

    /** An estimate, made in little time, of what one iteration gives an engine to do. */
    Effort effort(boolean withLongFlows);

    /** The phase in one iteration. It calls {@link PhaseContext#done} once for each rank. */
    interface Run {
        /** Messages for a rank may arrive before it enters. */
        void enter(int rank, long now);

        /** In words, for a rank that has entered and is not done: "a message from rank 3". */
        String awaitedBy(int rank);
    }

    /** So many messages, local ones included, which put so many bytes or flits on the fabric, and ticks of computing. */
    record Effort(double messages, double size, double ticks) {
        public static final Effort NONE = new Effort(0, 0);

        public Effort(double messages, double size) {
            this(messages, size, 0);
        }

        public Effort plus(Effort other) {
            return new Effort(messages + other.messages, size + other.size, ticks + other.ticks);
        }

        public Effort times(double factor) {
            return new Effort(messages * factor, size * factor, ticks * factor);
        }
    }
}
