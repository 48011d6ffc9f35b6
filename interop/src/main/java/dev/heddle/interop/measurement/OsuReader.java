package dev.heddle.interop.measurement;

import dev.heddle.infiniband.link.InfiniBandStandard;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the tables of the OSU micro-benchmarks. Their MB is 10^6 bytes, and their latency half a round trip. */
final class OsuReader implements TableReader {
    private static final Pattern HEADING = Pattern.compile("# ?size ");
    private static final Map<String, Operation> PROGRAMS = Map.of(
            "osu_latency", Operation.PING_PONG,
            "osu_bw", Operation.STREAM,
            "osu_bibw", Operation.STREAM_BOTH_WAYS,
            "osu_allreduce", Operation.ALLREDUCE,
            "osu_allgather", Operation.ALLGATHER,
            "osu_alltoall", Operation.ALLTOALL);
    private static final Map<String, String> TITLES = Map.of(
            "latency", "osu_latency",
            "bandwidth", "osu_bw",
            "bi-directional bandwidth", "osu_bibw",
            "allreduce latency", "osu_allreduce",
            "allgather latency", "osu_allgather",
            "all-to-all personalized exchange latency", "osu_alltoall");

    @Override
    public Pattern heading() {
        return HEADING;
    }

    @Override
    public String exampleHeading() {
        return "# Size";
    }

    @Override
    public Measurement read(PastedTable table, ImportSettings settings) {
        Optional<String> program = settings.program()
                .or(() -> table.lastAbove("# ?osu (?:mpi(?:-\\w+)? )?(.+?) test")
                        .map(title -> TITLES.getOrDefault(title, title)))
                .or(() -> table.lastAbove("\\b(osu_\\w+)"));
        Operation operation = table.operation(program, PROGRAMS);
        String column = operation.isStream() ? "(bi-)?bandwidth ?\\(mb/s\\)" : "(avg )?latency ?\\(us\\)";
        if (!table.heading().text().matches(HEADING.pattern() + column + ".*")) {
            throw table.reject(
                    "the second column of `%s` is %s"
                            .formatted(
                                    program.orElseThrow(),
                                    operation.isStream() ? "`Bandwidth (MB/s)`" : "`Latency (us)`"),
                    "");
        }
        Measurement.Machines machines = operation.isCollective() ? machines(table, settings) : settings.pair();
        boolean isSizeOfOnePart = operation == Operation.ALLGATHER || operation == Operation.ALLTOALL;
        table.addRows(2, 1, isSizeOfOnePart ? machines.ranks() : 1, operation.isStream() ? 1e-3 : 1000);
        return new Measurement(
                Tool.OSU,
                program.orElseThrow(),
                operation,
                machines,
                InfiniBandStandard.MAX_MTU,
                table.samples(operation));
    }

    private static Measurement.Machines machines(PastedTable table, ImportSettings settings) {
        if (settings.hosts().isEmpty() || settings.ranksPerHost().isEmpty()) {
            throw table.reject(
                    "the output of a collective does not say where it ran", "add hosts=N and ranks_per_host=N");
        }
        int perHost = settings.ranksPerHost().orElseThrow();
        return new Measurement.Machines(
                settings.hosts().orElseThrow(), perHost, settings.rails(perHost).orElse(1));
    }
}
