package dev.heddle.study.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.generator.OutputNames;
import dev.heddle.run.CorrectedResults;
import dev.heddle.run.RunResult;
import dev.heddle.run.RunResults;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The folder of {@code run --out}. Every file appears whole or not at all, and a result's name holds its
 * configuration's hash, so a process may die at any moment. No result is ever deleted, and no file of a user's is replaced.
 */
public final class ResultFolder implements AutoCloseable {
    public static final String CONFIGURATIONS = "configurations";
    public static final String RESULTS = "results";
    public static final String REPORT = "report.html";
    static final String RUNS_TABLE = "results.csv";
    static final String POINTS_TABLE = "summary.csv";
    private static final String MANIFEST = "manifest.json";
    private static final String ALL_RESULTS = "results.json";

    /** Closing any channel to a file frees the process's lock on it, so a process must not try one twice. */
    private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final Path realPath;
    private final FileChannel lock;

    private ResultFolder(Path path, Path realPath, FileChannel lock) {
        this.path = path;
        this.realPath = realPath;
        this.lock = lock;
    }

    /** Takes the folder for this process; the system frees it when that ends, however it ends. */
    public static ResultFolder open(Path path) throws IOException {
        Path realPath = TextFiles.folder(path).toRealPath();
        if (OPEN.add(realPath)) {
            Optional<FileChannel> lock = Optional.empty();
            try {
                lock = tryLock(path);
                if (lock.isPresent()) {
                    return new ResultFolder(path, realPath, lock.get());
                }
            } finally {
                if (lock.isEmpty()) {
                    OPEN.remove(realPath);
                }
            }
        }
        throw new IOException(path + " is in use by another heddle; wait for that one, or choose another folder");
    }

    private static Optional<FileChannel> tryLock(Path folder) throws IOException {
        try {
            FileChannel channel =
                    FileChannel.open(folder.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() != null) {
                return Optional.of(channel);
            }
            channel.close();
            return Optional.empty();
        } catch (IOException e) {
            throw new IOException("cannot write to " + folder + ": " + TextFiles.cause(e), e);
        }
    }

    private static boolean holdsResults(Path path) {
        return Files.exists(path.resolve(MANIFEST)) || Files.exists(path.resolve(ALL_RESULTS));
    }

    /** Those that a run of a folder of models has made below a path, or else the path itself. */
    public static List<Path> within(Path path) throws IOException {
        if (holdsResults(path) || !Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> tree = Files.walk(path)) {
            List<Path> found = tree.filter(ResultFolder::holdsResults).sorted().toList();
            return found.isEmpty() ? List.of(path) : found;
        } catch (UncheckedIOException e) {
            throw new IOException("cannot search " + path + ": " + TextFiles.cause(requireNonNull(e.getCause())), e);
        }
    }

    /** One that a run has written to. */
    public static ResultFolder openExisting(Path path) throws IOException {
        if (Files.isRegularFile(path)) {
            throw new IOException(path + " is a file; name the folder that `heddle run --out` wrote");
        }
        if (!holdsResults(path)) {
            throw new IOException(path + " holds no results; name a folder that `heddle run --out` wrote");
        }
        return open(path);
    }

    public Path path() {
        return path;
    }

    public Path realPath() {
        return realPath;
    }

    /** Writes the configurations, in place of any others of the same studies. */
    public Manifest prepare(String title, List<String> warnings, List<Configuration> runs) throws IOException {
        Manifest manifest = Manifest.of(title, warnings, runs);
        OwnFiles.requireAll(Stream.concat(summaries(), manifest.runs().stream().map(this::configuration))
                .toList());
        Path configurations = TextFiles.folder(path.resolve(CONFIGURATIONS));
        for (Path folder : List.of(path, configurations, TextFiles.folder(path.resolve(RESULTS)))) {
            delete(folder, TextFiles::isPartial);
        }
        for (int i = 0; i < runs.size(); i++) {
            Path file = configuration(manifest.runs().get(i));
            String json = runs.get(i).toJson();
            if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), json.getBytes(UTF_8))) {
                TextFiles.replace(file, json);
            }
        }
        TextFiles.replace(path.resolve(MANIFEST), manifest.toJson());
        Set<String> wanted =
                manifest.runs().stream().map(Manifest.Entry::configuration).collect(Collectors.toSet());
        Pattern ours = Pattern.compile(runs.stream()
                .map(Configuration::study)
                .distinct()
                .collect(Collectors.joining("|", "(", ")-\\d+\\.json")));
        delete(
                configurations,
                file -> ours.matcher(name(file)).matches()
                        && !wanted.contains(name(file))
                        && OwnFiles.mayReplace(file));
        return manifest;
    }

    private Stream<Path> summaries() {
        return Stream.of(MANIFEST, ALL_RESULTS, RUNS_TABLE, POINTS_TABLE, REPORT)
                .map(path::resolve);
    }

    private Path configuration(Manifest.Entry run) {
        return path.resolve(CONFIGURATIONS).resolve(run.configuration());
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }

    private static void delete(Path folder, DirectoryStream.Filter<Path> unwanted) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, unwanted)) {
            for (Path file : files) {
                Files.deleteIfExists(file);
            }
        }
    }

    /** Whether the run has a result that is its own. */
    public boolean isDone(Manifest.Entry run) {
        return flaw(run).isEmpty();
    }

    public Path file(Manifest.Entry run) {
        return path.resolve(RESULTS).resolve(run.result());
    }

    /** A result counts only if this release would compute the same. One that it would not is set aside, under another name. */
    public boolean keepIfCurrent(Manifest.Entry run, Configuration configuration) throws IOException {
        if (!isDone(run)) {
            return false;
        }
        if (CorrectedResults.isCurrent(read(run), configuration)) {
            return true;
        }
        Files.move(
                file(run), file(run).resolveSibling(run.result() + ".outdated"), StandardCopyOption.REPLACE_EXISTING);
        return false;
    }

    /** Why a run has no result to show; empty if it has. */
    private Optional<String> flaw(Manifest.Entry run) {
        if (!Files.exists(file(run))) {
            return Optional.of(MissingRun.UNFINISHED);
        }
        try {
            return run.names(read(run))
                    ? Optional.empty()
                    : Optional.of("has another run's result in " + RESULTS + "/" + run.result());
        } catch (IOException damaged) {
            return Optional.of("has a damaged result in " + RESULTS + "/" + run.result());
        }
    }

    private RunResult read(Manifest.Entry run) throws IOException {
        return RunResult.read(file(run)).get(0);
    }

    /** From any thread. */
    public Path store(Manifest.Entry run, RunResult result) {
        try {
            TextFiles.replace(file(run), result.toJson());
            return file(run);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The runs that have finished. A folder without a manifest has them all in one file. */
    public FolderContents contents() throws IOException {
        Path configurations = path.resolve(CONFIGURATIONS);
        if (!Files.exists(path.resolve(MANIFEST))) {
            List<RunResult> all = RunResult.read(path.resolve(ALL_RESULTS));
            List<String> names = OutputNames.ofConfigurations(
                    all.stream().map(RunResult::study).toList());
            RunResults results = RunResults.of(all);
            return new FolderContents(
                    name(realPath),
                    List.of(),
                    results,
                    results.points(),
                    names.stream().map(configurations::resolve).toList(),
                    List.of());
        }
        Manifest manifest = Manifest.read(path.resolve(MANIFEST));
        List<Manifest.Entry> done = new ArrayList<>();
        List<MissingRun> missing = new ArrayList<>();
        manifest.runs()
                .forEach(run -> flaw(run)
                        .ifPresentOrElse(
                                cause -> missing.add(MissingRun.of(configuration(run), cause)), () -> done.add(run)));
        RunResults results = new RunResults(done.size(), index -> read(done.get(index)));
        return new FolderContents(
                manifest.title(),
                manifest.warnings(),
                results,
                results.points(),
                done.stream().map(this::configuration).toList(),
                missing);
    }

    /** Writes the files that sum up the runs, but for the report. */
    public void summarise(FolderContents contents) throws IOException {
        OwnFiles.requireAll(summaries().toList());
        if (Files.exists(path.resolve(MANIFEST)) && contents.missing().isEmpty()) {
            TextFiles.replace(
                    path.resolve(ALL_RESULTS), out -> contents.results().writeJson(contents.points(), out));
        }
        TextFiles.replace(path.resolve(RUNS_TABLE), out -> ResultCsv.writeRuns(contents, out));
        TextFiles.replace(path.resolve(POINTS_TABLE), out -> ResultCsv.writePoints(contents, out));
    }

    @Override
    public void close() throws IOException {
        try {
            lock.close();
        } finally {
            OPEN.remove(realPath);
        }
    }
}
