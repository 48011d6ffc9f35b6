package dev.heddle.run;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.heddle.configuration.Configuration;
import dev.heddle.value.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The results of some runs, in order. Each is fetched when it is wanted, so that memory does not grow with their number. */
public record RunResults(int size, Store store) {
    @FunctionalInterface
    public interface Store {
        RunResult get(int index) throws IOException;
    }

    public static RunResults of(List<RunResult> results) {
        return new RunResults(results.size(), results::get);
    }

    public RunResult get(int index) {
        try {
            return store.get(index);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Stream<RunResult> stream() {
        return IntStream.range(0, size).mapToObj(this::get);
    }

    /** One for each run of rising seeds at the same params. */
    public List<PointSummary> points() {
        List<PointSummary> points = new ArrayList<>();
        for (int index = 0; index < size; index++) {
            RunResult result = get(index);
            Optional<PointSummary> last =
                    points.isEmpty() ? Optional.empty() : Optional.of(points.get(points.size() - 1));
            if (last.filter(point -> point.continuesWith(result)).isEmpty()) {
                points.add(new PointSummary(index, result, last));
            }
            points.get(points.size() - 1).add(result);
        }
        return points;
    }

    /** The results file. The points are this one's; those with repeats are summed up after the runs. */
    public void writeJson(List<PointSummary> points, Writer out) throws IOException {
        try (JsonGenerator json = Json.generator(out)) {
            json.writeStartObject();
            json.writeNumberField(Configuration.VERSION.name(), Configuration.FORMAT_VERSION);
            json.writeArrayFieldStart("runs");
            for (int index = 0; index < size; index++) {
                json.writeTree(store.get(index).listed());
            }
            json.writeEndArray();
            List<PointSummary> repeated =
                    points.stream().filter(point -> point.runs() > 1).toList();
            if (!repeated.isEmpty()) {
                json.writeArrayFieldStart("points");
                for (PointSummary point : repeated) {
                    json.writeTree(point.toJson());
                }
                json.writeEndArray();
            }
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }
}
