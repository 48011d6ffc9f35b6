package dev.heddle.engine.packet.event;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.heddle.engine.LongBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class EventCalendarTest {
    /** Against a sorted list, with events near and far, many of one time, and windows that are cut short. */
    @Property(tries = 200, seed = "17")
    void eventsComeOutInTheOrderOfTheirTimesAndNumbers(@ForAll long seed) {
        Random random = new Random(seed);
        WindowGrid grid = new WindowGrid(1 + random.nextInt(random.nextBoolean() ? 50 : WindowGrid.LONGEST));
        EventCalendar calendar = new EventCalendar(grid);
        WindowSorter sorter = new WindowSorter(grid);
        List<long[]> added = new ArrayList<>();
        List<long[]> taken = new ArrayList<>();
        for (long now = 0; now == 0 || calendar.nextTime() != Long.MAX_VALUE; ) {
            long reach = (long) grid.length() << random.nextInt(13);
            long tie = now + random.nextLong(reach);
            for (int more = added.size() < 1000 ? 1 + random.nextInt(200) : 0; more > 0; more--) {
                long[] event = {
                    random.nextInt(3) == 0 ? tie : now + random.nextLong(reach),
                    random.nextLong(1L << WindowGrid.EVENT_BITS)
                };
                calendar.add(event[0], event[1]);
                added.add(event);
            }
            now = Math.max(now, calendar.nextTime());
            long window = now / grid.length();
            now = Math.min(grid.endOfWindow(now), now + 1 + random.nextInt(2 * grid.length()));
            LongBatch due = calendar.take(window, now);
            Arrays.stream(sorter.sort(due), 0, due.size())
                    .forEach(entry -> taken.add(
                            new long[] {window * grid.length() + WindowGrid.offset(entry), WindowGrid.event(entry)}));
        }
        added.sort(Arrays::compare);
        assertArrayEquals(added.toArray(), taken.toArray());
    }
}
