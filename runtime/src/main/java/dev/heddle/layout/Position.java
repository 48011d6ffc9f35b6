package dev.heddle.layout;

import java.util.List;
import java.util.stream.IntStream;

/** A place on the floor's grid. */
public record Position(int column, int row) {
    /** Row by row. */
    static List<Position> grid(int count, int columns) {
        return IntStream.range(0, count)
                .mapToObj(place -> new Position(place % columns, place / columns))
                .toList();
    }
}
