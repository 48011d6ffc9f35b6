package dev.heddle.cli.study;

import dev.heddle.run.Point;
import dev.heddle.run.Results;
import java.nio.file.Path;
import java.util.List;

/**
 * What a folder holds of its runs.
 *
 * @param configurations the file of each result
 * @param planned the runs in all, finished or not
 */
public record Harvest(String title, Results results, List<Point> points, List<Path> configurations, int planned) {
    Harvest(String title, Results results, List<Path> configurations, int planned) {
        this(title, results, results.points(), configurations, planned);
    }

    public List<Sweep> studies() {
        return Sweep.of(points, results);
    }

    public int missing() {
        return planned - results.size();
    }
}
