package dev.heddle.layout.floor;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Fills racks by height and power. Each array of devices is spread evenly over them, in order, and the hosts go first. A
 * device that finds its rack full takes the next with room. If none has any, it overloads its own.
 */
final class RackFiller {
    private final Collection<List<Integer>> arrays;
    private final IntFunction<Footprint> need;

    RackFiller(List<Integer> held, Devices devices, IntFunction<Footprint> need) {
        this.need = need;
        arrays = held.stream()
                .sorted(Comparator.comparing(device -> !devices.isHost(device)))
                .collect(Collectors.groupingBy(devices::arrayName, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    /** Tells the sink each device and its index into the racks. Returns whether all have fitted. */
    boolean fill(List<Footprint> racks, BiConsumer<Integer, Integer> sink) {
        Footprint[] room = racks.toArray(Footprint[]::new);
        Set<Footprint> fitsNowhere = new HashSet<>();
        for (List<Integer> array : arrays) {
            for (int i = 0; i < array.size(); i++) {
                Footprint own = need.apply(array.get(i));
                int even = (int) ((long) i * room.length / array.size());
                OptionalInt found = IntStream.range(even, fitsNowhere.contains(own) ? even : even + room.length)
                        .map(rack -> rack % room.length)
                        .filter(rack -> own.fitsInto(room[rack]))
                        .findFirst();
                if (found.isEmpty()) {
                    fitsNowhere.add(own);
                }
                int rack = found.orElse(even);
                room[rack] = room[rack].minus(own);
                sink.accept(array.get(i), rack);
            }
        }
        return fitsNowhere.isEmpty();
    }

    /** The least number, by bisection, for which all fits into the racks that it gives; or else one for each device. */
    int leastCount(IntFunction<List<Footprint>> racks, int limit) {
        int enough = Math.min(limit, arrays.stream().mapToInt(List::size).sum());
        for (int tooFew = -1; enough - tooFew > 1; ) {
            int count = (tooFew + enough) / 2;
            List<Footprint> tried = racks.apply(count);
            if (!tried.isEmpty() && fill(tried, (device, rack) -> {})) {
                enough = count;
            } else {
                tooFew = count;
            }
        }
        return enough;
    }
}
