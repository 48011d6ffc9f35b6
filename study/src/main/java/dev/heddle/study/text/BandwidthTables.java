package dev.heddle.study.text;

import dev.heddle.plan.ExperimentLoads;
import dev.heddle.plan.bandwidth.BusiestLinks;
import dev.heddle.plan.bandwidth.FailureRanking;
import dev.heddle.value.Clock;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The busiest links and the worst failures, which need no simulation, for a person. */
public final class BandwidthTables {
    private static final int MOST_FAILURES = 10;

    private BandwidthTables() {}

    private record Row(String sender, BusiestLinks.Link link) {}

    public static String ofLoads(List<ExperimentLoads> experiments, TextStyle style) {
        return experiments.stream()
                .map(experiment -> "\n" + loads(experiment, style))
                .collect(Collectors.joining());
    }

    private static String loads(ExperimentLoads experiment, TextStyle style) {
        String params = experiment.point().params().stream()
                .map(param -> param.key() + " = " + param.value())
                .collect(Collectors.joining(", "));
        String heading = style.strong(experiment.point().study()) + (params.isEmpty() ? "" : " (" + params + ")");
        if (experiment.senders().isEmpty()) {
            return heading + ": has errors, which `heddle check` shows\n";
        }
        boolean isFlits = experiment.clock() == Clock.CYCLES;
        return heading + ": the busiest links under each traffic or job alone\n"
                + table(experiment, true, isFlits ? "flits/cycle" : "Gbps", "utilisation", style)
                + table(
                        experiment,
                        false,
                        isFlits ? "flits" : "bytes",
                        "time (" + experiment.clock().unit().symbol() + ")",
                        style)
                + experiment.senders().stream()
                        .flatMap(
                                sender -> sender.note().map(note -> "  " + sender.name() + ": " + note + "\n").stream())
                        .collect(Collectors.joining());
    }

    private static String table(
            ExperimentLoads experiment, boolean steady, String amount, String busy, TextStyle style) {
        List<Row> rows = experiment.senders().stream()
                .filter(sender -> sender.isSteady() == steady)
                .flatMap(sender -> sender.links().stream()
                        .map(link -> new Row(link.equals(sender.links().get(0)) ? sender.name() : "", link)))
                .toList();
        TextTable table = new TextTable();
        table.words(
                steady ? "traffic" : "job or trace",
                rows.stream().map(Row::sender).toList());
        table.words("link", rows.stream().map(row -> row.link().name()).toList());
        table.numbers(amount, rows, row -> row.link().amount());
        table.numbers(busy, rows, row -> row.link().busy());
        return rows.isEmpty() ? "" : table.render(style);
    }

    public static String ofFailures(FailureRanking ranking, TextStyle style) {
        String title = style.strong(ranking.fabric())
                + (ranking.params().isEmpty()
                        ? ""
                        : ranking.params().stream()
                                .map(param -> param.key() + " = " + param.value())
                                .collect(Collectors.joining(", ", " (", ")")));
        if (ranking.losses().isEmpty()) {
            return title + ": too many routes to rank its failures by the bandwidth lost\n";
        }
        List<FailureRanking.Loss> worst =
                ranking.losses().stream().limit(MOST_FAILURES).toList();
        TextTable table = new TextTable();
        table.words("failure", worst.stream().map(FailureRanking.Loss::failure).toList());
        if (ranking.losses().stream().anyMatch(loss -> loss.alike() > 1)) {
            table.numbers("alike", worst, FailureRanking.Loss::alike);
        }
        table.numbers("lost", worst, FailureRanking.Loss::lost);
        table.figures(
                "share",
                worst.stream()
                        .map(loss -> String.format(Locale.ROOT, "%.1f%%", 100 * loss.share()))
                        .toList());
        if (worst.get(0).engine().isPresent()) {
            table.words(
                    "engine",
                    worst.stream().map(loss -> loss.engine().orElse("")).toList());
        }
        table.words(
                "then full first",
                worst.stream().map(loss -> loss.bottleneck().orElse("-")).toList());
        int unlisted = ranking.losses().size() - worst.size();
        return String.format(
                        Locale.ROOT,
                        "%s carries %.1f %s of uniform traffic, at load %.3f. Its worst single failures:\n",
                        title,
                        ranking.carried(),
                        ranking.unit(),
                        ranking.load())
                + table.render(style)
                + (unlisted == 0 ? "" : "  and " + unlisted + " more, which `--format json` lists\n");
    }
}
