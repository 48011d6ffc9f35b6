package dev.heddle.study.folder;

import dev.heddle.run.PointSummary;
import dev.heddle.run.RunResults;
import dev.heddle.study.StudyResults;
import java.nio.file.Path;
import java.util.List;

/**
 * What a folder holds of its runs.
 *
 * @param warnings of the model's check
 * @param configurations the file of each result
 */
public record FolderContents(
        String title,
        List<String> warnings,
        RunResults results,
        List<PointSummary> points,
        List<Path> configurations,
        List<MissingRun> missing) {
    public List<StudyResults> studies() {
        return StudyResults.of(points, results);
    }

    /** The runs in all, finished or not. */
    public int planned() {
        return results.size() + missing.size();
    }

    public List<MissingRun> missingOf(StudyResults study) {
        return missing.stream().filter(run -> run.study().equals(study.name())).toList();
    }
}
