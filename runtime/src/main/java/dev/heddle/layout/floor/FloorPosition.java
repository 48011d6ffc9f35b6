package dev.heddle.layout.floor;

import java.util.List;
import java.util.stream.IntStream;

/** A place on the floor's grid. */
public record FloorPosition(int column, int row) {
    /** Row by row. */
    public static List<FloorPosition> grid(int count, int columns) {
        return IntStream.range(0, count)
                .mapToObj(place -> new FloorPosition(place % columns, place / columns))
                .toList();
    }
}
