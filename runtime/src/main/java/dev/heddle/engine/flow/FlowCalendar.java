package dev.heddle.engine.flow;

import dev.heddle.value.MeasurementWindow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The flows under way, in a binary heap by the time at which they will have been sent at their present rates. Rates go up
 * and down all the time, so a flow that slows down keeps its place until it comes to the top.
 */
final class FlowCalendar {
    private static final int ABSENT = -1;

    private final List<Flow> heap = new ArrayList<>();
    private final List<Flow> withNewRates = new ArrayList<>();

    void add(Flow flow) {
        flow.placeInCalendar = heap.size();
        heap.add(flow);
    }

    void remove(Flow flow) {
        Flow last = heap.remove(heap.size() - 1);
        if (last != flow) {
            last.placeInCalendar = flow.placeInCalendar;
            reorder(last);
        }
        flow.placeInCalendar = ABSENT;
    }

    /** A rate may change often while the rates settle, so it takes effect only in {@link #replan}. */
    void noteNewRate(Flow flow) {
        if (!flow.awaitsReplanning) {
            flow.awaitsReplanning = true;
            withNewRates.add(flow);
        }
    }

    void replan(long now) {
        for (int i = 0; i < withNewRates.size(); i++) {
            Flow flow = withNewRates.get(i);
            flow.awaitsReplanning = false;
            if (flow.placeInCalendar != ABSENT && flow.rate != flow.plannedRate) {
                flow.left = flow.leftAt(now);
                flow.plannedAt = now;
                flow.plannedRate = flow.rate;
                double ticks = flow.left == 0 ? 0 : flow.left / flow.rate;
                flow.endsAt = ticks < (double) MeasurementWindow.OPEN ? now + Math.round(ticks) : Long.MAX_VALUE;
                if (flow.endsAt < flow.filedUnder) {
                    refile(flow);
                }
            }
        }
        withNewRates.clear();
    }

    private void refile(Flow flow) {
        flow.filedUnder = flow.endsAt;
        reorder(flow);
    }

    long nextEnd() {
        while (!heap.isEmpty() && first().filedUnder != first().endsAt) {
            refile(first());
        }
        return heap.isEmpty() ? Long.MAX_VALUE : first().endsAt;
    }

    /** Valid after {@link #nextEnd}. */
    Flow first() {
        return heap.get(0);
    }

    /** A copy, in the order in which they were sent. */
    List<Flow> all() {
        return heap.stream()
                .sorted(Comparator.comparingLong(flow -> flow.number))
                .toList();
    }

    private void reorder(Flow flow) {
        int place = flow.placeInCalendar;
        while (place > 0 && precedes(flow, heap.get((place - 1) / 2))) {
            place = move((place - 1) / 2, place);
        }
        for (int child = 2 * place + 1; child < heap.size(); child = 2 * place + 1) {
            child += child + 1 < heap.size() && precedes(heap.get(child + 1), heap.get(child)) ? 1 : 0;
            if (!precedes(heap.get(child), flow)) {
                break;
            }
            place = move(child, place);
        }
        heap.set(place, flow);
        flow.placeInCalendar = place;
    }

    /** Returns the place that has become free. */
    private int move(int from, int to) {
        Flow moved = heap.get(from);
        heap.set(to, moved);
        moved.placeInCalendar = to;
        return from;
    }

    private static boolean precedes(Flow flow, Flow other) {
        return flow.filedUnder != other.filedUnder ? flow.filedUnder < other.filedUnder : flow.number < other.number;
    }
}
