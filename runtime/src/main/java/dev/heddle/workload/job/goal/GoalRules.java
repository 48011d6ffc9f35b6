package dev.heddle.workload.job.goal;

import dev.heddle.workload.job.goal.GoalSchedule.Kind;
import dev.heddle.workload.job.goal.GoalSchedule.Operation;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds what would keep a schedule from ending, without simulating it. Each rule takes time in proportion to its size. */
final class GoalRules {
    private final GoalSchedule schedule;
    private final GoalTokens file;
    private final boolean hasWildcards;

    GoalRules(GoalPhase phase, GoalTokens file) {
        this.schedule = phase.schedule();
        this.hasWildcards = phase.hasWildcards();
        this.file = file;
    }

    void check() {
        checkCycles();
        checkPartners();
        if (!hasWildcards) {
            checkDeadlock();
        }
    }

    private IntStream numbers(Kind kind) {
        return IntStream.range(0, schedule.operations())
                .filter(number -> schedule.get(number).kind() == kind);
    }

    private void checkCycles() {
        int[] unmet = unmetDependencies((number, end) -> end.accept(number));
        // Every operation that never starts waits for another such, so going back from one leads round a cycle.
        int[] awaited = new int[unmet.length];
        int stuck = MessageMatcher.NONE;
        for (int number = 0; number < unmet.length; number++) {
            int prerequisite = number;
            if (unmet[number] > 0) {
                stuck = number;
                schedule.forEachDependent(number, false, dependent -> awaited[dependent] = prerequisite);
                schedule.forEachDependent(number, true, dependent -> awaited[dependent] = prerequisite);
            }
        }
        if (stuck == MessageMatcher.NONE) {
            return;
        }
        for (BitSet seen = new BitSet(); !seen.get(stuck); stuck = awaited[stuck]) {
            seen.set(stuck);
        }
        throw file.reject(
                schedule.get(stuck).line(),
                awaited[stuck] == stuck
                        ? "this operation requires itself"
                        : "the dependencies form a cycle: this operation requires the one in line %d, which leads back to it"
                                .formatted(schedule.get(awaited[stuck]).line()),
                "");
    }

    /**
     * Starts all that can start, and returns how many dependencies each operation is left with. The starter is told of
     * each start, and tells which operations end by it.
     */
    private int[] unmetDependencies(BiConsumer<Integer, IntConsumer> starter) {
        int[] unmet = schedule.prerequisites();
        Deque<Integer> ready = IntStream.range(0, unmet.length)
                .filter(number -> unmet[number] == 0)
                .boxed()
                .collect(Collectors.toCollection(ArrayDeque::new));
        IntConsumer satisfy = dependent -> {
            if (--unmet[dependent] == 0) {
                ready.add(dependent);
            }
        };
        while (!ready.isEmpty()) {
            int number = ready.remove();
            schedule.forEachDependent(number, false, satisfy);
            starter.accept(number, ended -> schedule.forEachDependent(ended, true, satisfy));
        }
        return unmet;
    }

    /**
     * Lets all messages arrive, and posts the receives with fewer wildcards first. Where receives from any source and
     * receives of any tag both occur, another pairing might do better, so only the totals of each rank count.
     */
    private void checkPartners() {
        MessageMatcher matcher = new MessageMatcher(schedule, hasWildcards);
        numbers(Kind.SEND).forEach(matcher::arrive);
        int[] surplus = new int[schedule.ranks()];
        numbers(Kind.SEND).forEach(number -> surplus[schedule.get(number).peer()]++);
        numbers(Kind.RECV).forEach(number -> surplus[schedule.get(number).rank()]--);
        BitSet unserved = new BitSet();
        for (int wildcards = 0; wildcards <= 2; wildcards++) {
            int wanted = wildcards;
            numbers(Kind.RECV)
                    .filter(number -> schedule.get(number).wildcards() == wanted)
                    .forEach(number -> unserved.set(number, !matcher.post(number)));
        }
        boolean isCertain = schedule.all()
                        .filter(operation -> operation.wildcards() == 1)
                        .map(operation -> operation.peer() == GoalSchedule.ANY)
                        .distinct()
                        .count()
                < 2;
        for (int number = 0; number < schedule.operations(); number++) {
            Operation operation = schedule.get(number);
            if (operation.kind() == Kind.SEND
                    && !matcher.isMatched(number)
                    && (isCertain || surplus[operation.peer()] > 0)) {
                throw file.reject(
                        operation.line(),
                        "nobody receives this send from rank %d to rank %d with tag %d"
                                .formatted(operation.rank(), operation.peer(), operation.tag()),
                        "");
            }
            if (unserved.get(number) && (isCertain || surplus[operation.rank()] < 0)) {
                throw file.reject(
                        operation.line(), "nobody sends a message for this receive of rank " + operation.rank(), "");
            }
        }
    }

    /** Without wildcards, what a receive waits for does not depend on timing. */
    private void checkDeadlock() {
        MessageMatcher matcher = new MessageMatcher(schedule, false);
        BitSet waiting = new BitSet();
        unmetDependencies((number, end) -> {
            Kind kind = schedule.get(number).kind();
            if (kind == Kind.RECV && !matcher.post(number)) {
                waiting.set(number);
                return;
            }
            end.accept(number);
            int receive = kind == Kind.SEND ? matcher.arrive(number) : MessageMatcher.NONE;
            if (receive != MessageMatcher.NONE) {
                waiting.clear(receive);
                end.accept(receive);
            }
        });
        if (!waiting.isEmpty()) {
            Operation receive = schedule.get(waiting.nextSetBit(0));
            throw file.reject(
                    receive.line(),
                    "the ranks wait for each other in a cycle: rank %d never gets to send what this receive of rank %d waits for"
                            .formatted(receive.peer(), receive.rank()),
                    "");
        }
    }
}
