package dev.heddle.study.executor;

import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.plan.Planner;
import dev.heddle.rule.Plural;
import dev.heddle.run.ExitStatus;
import dev.heddle.run.PointSummary;
import dev.heddle.run.RunResults;
import dev.heddle.study.ProgressListener;
import dev.heddle.study.StudyResults;
import dev.heddle.study.folder.FolderContents;
import dev.heddle.study.folder.Manifest;
import dev.heddle.study.folder.MissingRun;
import dev.heddle.study.folder.ResultFolder;
import dev.heddle.study.folder.RunExecutor;
import dev.heddle.study.report.HtmlReport;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The work of {@code run --out} and of {@code report} on one result folder. */
public record ResultFolderRunner(Path path, Planner planner, ProgressListener listener) {
    /** Shows results, and says how the command is to end. */
    @FunctionalInterface
    public interface ResultPrinter {
        int print(RunResults results, List<PointSummary> points) throws IOException;
    }

    /** Has the runs done that the folder lacks, has all printed, and writes the tables and the report. Returns the exit status. */
    public int run(
            String title,
            List<Diagnostic> warnings,
            List<Configuration> runs,
            RunExecutor executor,
            ResultPrinter printer)
            throws IOException, InterruptedException {
        try (ResultFolder folder = ResultFolder.open(path)) {
            List<Manifest.Entry> entries = folder.prepare(
                            title,
                            warnings.stream().map(ResultFolderRunner::describe).toList(),
                            runs)
                    .runs();
            List<Integer> undone = new ArrayList<>();
            for (int i = 0; i < runs.size(); i++) {
                if (!folder.keepIfCurrent(entries.get(i), runs.get(i))) {
                    undone.add(i);
                }
            }
            if (undone.size() < runs.size()) {
                listener.note(
                        runs.size() - undone.size() + " of " + Plural.of(runs.size(), "run") + " already in " + path);
            }
            Map<Manifest.Entry, Configuration> missing = new LinkedHashMap<>();
            undone.forEach(i -> missing.put(entries.get(i), runs.get(i)));
            if (!missing.isEmpty() && !executor.execute(folder, missing)) {
                return ExitStatus.SUCCESS;
            }
            FolderContents contents = folder.contents();
            int status = printer.print(contents.results(), contents.points());
            listener.note("report: " + summarise(folder, contents));
            return status;
        }
    }

    /** Writes the tables and the report of each result folder again, from the runs that have finished. Returns the reports' files. */
    public List<Path> report() throws IOException {
        List<Path> reports = new ArrayList<>();
        for (Path one : ResultFolder.within(path)) {
            reports.add(report(one));
        }
        return reports;
    }

    private Path report(Path one) throws IOException {
        try (ResultFolder folder = ResultFolder.openExisting(one)) {
            FolderContents contents = folder.contents();
            contents.missing().stream()
                    .filter(run -> !run.cause().equals(MissingRun.UNFINISHED))
                    .forEach(run -> listener.note("warning: the run " + run.configuration() + " " + run.cause()));
            if (!contents.missing().isEmpty()) {
                listener.note("warning: " + contents.missing().size() + " of " + Plural.of(contents.planned(), "run")
                        + " not finished; the same `heddle run` completes the study");
            }
            return summarise(folder, contents);
        }
    }

    /** The studies of a folder whose runs have all finished. Empty unless the path is a folder. */
    public Optional<List<StudyResults>> finishedStudies() throws IOException {
        Optional<FolderOfModels> all = FolderOfModels.at(path);
        if (all.isEmpty()) {
            return Optional.empty();
        }
        for (Path one : ResultFolder.within(path)) {
            if (one.equals(path)) {
                return Optional.of(finished(one).studies());
            }
            all.get().add(one, finished(one).results());
        }
        RunResults results = all.get().results();
        return Optional.of(StudyResults.of(results.points(), results));
    }

    private static FolderContents finished(Path one) throws IOException {
        try (ResultFolder folder = ResultFolder.openExisting(one)) {
            FolderContents contents = folder.contents();
            if (!contents.missing().isEmpty()) {
                throw new IOException(one + " lacks " + contents.missing().size() + " of its "
                        + Plural.of(contents.planned(), "run") + "; the same `heddle run` completes them");
            }
            return contents;
        }
    }

    private Path summarise(ResultFolder folder, FolderContents contents) throws IOException {
        folder.summarise(contents);
        Path file = folder.path().resolve(ResultFolder.REPORT);
        TextFiles.replace(file, new HtmlReport(contents, planner)::writeTo);
        return file;
    }

    /** With the file's name alone, since a folder may be sent elsewhere. */
    private static String describe(Diagnostic warning) {
        return "%s:%d: [%s] %s"
                .formatted(
                        Path.of(warning.place().source().name()).getFileName(),
                        warning.place().line(),
                        warning.rule(),
                        warning.fullMessage());
    }
}
