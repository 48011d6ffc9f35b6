package dev.heddle.workload.job.goal;

import dev.heddle.value.MeasurementWindow;
import dev.heddle.workload.job.Phase;
import dev.heddle.workload.job.PhaseContext;
import dev.heddle.workload.job.Ranks;
import dev.heddle.workload.job.Transfer;
import dev.heddle.workload.job.goal.GoalSchedule.Kind;
import dev.heddle.workload.job.goal.GoalSchedule.Operation;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * A schedule in one iteration. A send ends when its message has left, and a receive when one has arrived for it. Each
 * {@code cpu} calculates one thing at a time, and posts no send or receive while it does.
 */
final class GoalRun implements Phase.Run {
    private final GoalSchedule schedule;
    private final Ranks ranks;
    private final PhaseContext context;
    private final MessageMatcher matcher;
    private final int[] prerequisites;
    private final int[] operationsLeft;
    private final BitSet ended = new BitSet();

    /** By {@link #cpu}. */
    private final Map<Integer, Long> busyUntil = new HashMap<>();

    /** Of the operations that become ready together, the messages go first, so that they overlap with calculations. */
    private final Deque<Integer> readyMessages = new ArrayDeque<>();

    private final Deque<Integer> readyCalculations = new ArrayDeque<>();

    GoalRun(GoalPhase phase, PhaseContext context) {
        this.schedule = phase.schedule();
        this.ranks = phase.ranks();
        this.context = context;
        matcher = new MessageMatcher(schedule, phase.hasWildcards());
        prerequisites = schedule.prerequisites();
        operationsLeft = new int[ranks.count()];
    }

    @Override
    public void enter(int rank, long now) {
        operationsLeft[rank] = (int) schedule.operationsOf(rank).count();
        if (operationsLeft[rank] == 0) {
            context.done(rank, now);
        }
        schedule.operationsOf(rank).filter(number -> prerequisites[number] == 0).forEach(this::makeReady);
        issueReady(now);
    }

    private void makeReady(int number) {
        (schedule.get(number).kind() == Kind.CALC ? readyCalculations : readyMessages).add(number);
    }

    private void issueReady(long now) {
        while (!readyMessages.isEmpty() || !readyCalculations.isEmpty()) {
            int number = (readyMessages.isEmpty() ? readyCalculations : readyMessages).remove();
            Operation operation = schedule.get(number);
            long start = Math.max(now, busyUntil.getOrDefault(cpu(operation), now));
            if (operation.kind() == Kind.CALC) {
                busyUntil.put(cpu(operation), Math.min(start + ticks(operation), MeasurementWindow.OPEN));
            }
            if (start == now) {
                start(number, now);
            } else {
                context.at(start, later -> {
                    start(number, later);
                    issueReady(later);
                });
            }
        }
    }

    private static int cpu(Operation operation) {
        return operation.rank() << Byte.SIZE | operation.cpu();
    }

    private long ticks(Operation calculation) {
        return calculation.amount() * ranks.cluster().clock().ticksPerUnit();
    }

    private void start(int number, long now) {
        Operation operation = schedule.get(number);
        schedule.forEachDependent(number, false, this::satisfy);
        if (operation.kind() == Kind.CALC) {
            context.at(now + ticks(operation), end -> endAndGoOn(number, end));
        } else if (operation.kind() == Kind.SEND) {
            context.send(
                    transfer(operation), now, left -> endAndGoOn(number, left), arrival -> arrive(number, arrival));
        } else if (matcher.post(number)) {
            end(number, now);
        }
    }

    /** A {@code nic} counts on from each rank's own endpoint. */
    private Transfer transfer(Operation send) {
        return new Transfer(
                send.rank(),
                send.peer(),
                ranks.endpoint(send.rank(), ranks.place(send.rank()) + send.nic()),
                ranks.endpoint(send.peer(), ranks.place(send.peer()) + send.nic()),
                send.amount());
    }

    private void arrive(int send, long now) {
        int receive = matcher.arrive(send);
        if (receive != MessageMatcher.NONE) {
            endAndGoOn(receive, now);
        }
    }

    private void endAndGoOn(int number, long now) {
        end(number, now);
        issueReady(now);
    }

    private void end(int number, long now) {
        ended.set(number);
        schedule.forEachDependent(number, true, this::satisfy);
        int rank = schedule.get(number).rank();
        if (--operationsLeft[rank] == 0) {
            context.done(rank, now);
        }
    }

    private void satisfy(int dependent) {
        if (--prerequisites[dependent] == 0) {
            makeReady(dependent);
        }
    }

    @Override
    public String awaitedBy(int rank) {
        Operation open = schedule.get(schedule.operationsOf(rank)
                .filter(number -> prerequisites[number] == 0 && !ended.get(number))
                .findFirst()
                .orElseThrow());
        return "the `%s` in line %d".formatted(open.kind().name().toLowerCase(Locale.ROOT), open.line());
    }
}
