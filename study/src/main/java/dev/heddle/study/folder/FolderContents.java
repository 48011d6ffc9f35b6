package dev.heddle.study.folder;

import dev.heddle.run.PointSummary;
import dev.heddle.run.RunResults;
import dev.heddle.study.StudyResults;
import java.nio.file.Path;
import java.util.List;

/**
 * What a folder holds of its runs.
 *
 * @param configurations the file of each result
 * @param planned the runs in all, finished or not
 */
public record FolderContents(
        String title, RunResults results, List<PointSummary> points, List<Path> configurations, int planned) {
    FolderContents(String title, RunResults results, List<Path> configurations, int planned) {
        this(title, results, results.points(), configurations, planned);
    }

    public List<StudyResults> studies() {
        return StudyResults.of(points, results);
    }

    public int missing() {
        return planned - results.size();
    }
}
