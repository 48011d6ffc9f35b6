package dev.heddle.benchmark.hardware;

import static java.util.Objects.requireNonNull;

import dev.heddle.interop.measurement.Amounts;
import dev.heddle.interop.measurement.Measurement;
import dev.heddle.interop.measurement.Operation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Prints the tables of docs/reference/hardware.md and draws its plots. Arguments: the table of measurements, and a folder. */
public final class HardwareBenchmark {
    private static final String NOTE =
            "Lines: Heddle. Dots: measured. Filled dots: the sizes on which the hosts were fitted.";

    private final Map<String, PublishedSeries> all;
    private final Map<String, Comparison> compared = new LinkedHashMap<>();
    private final Path folder;

    private HardwareBenchmark(Map<String, PublishedSeries> all, Path folder) {
        this.all = all;
        this.folder = folder;
        all.values().stream()
                .filter(series -> !series.name().startsWith("athena"))
                .forEach(series -> compared.put(series.name(), compare(all, series)));
    }

    public static void main(String[] arguments) throws IOException {
        HardwareBenchmark benchmark =
                new HardwareBenchmark(PublishedSeries.read(Path.of(arguments[0])), Path.of(arguments[1]));
        benchmark.compared.values().forEach(HardwareBenchmark::print);
        benchmark.plotSizes();
        benchmark.plotTree();
    }

    /** A larger run of NCCL gets the hosts of the smallest run on the same machines, and any other series its own. */
    static Comparison compare(Map<String, PublishedSeries> all, PublishedSeries series) {
        String smallest =
                series.name().replace("a100-allreduce-4", "a100-allreduce-2").replaceFirst("10x\\d", "10x1");
        return Comparison.of(series, requireNonNull(all.get(smallest)));
    }

    private static void print(Comparison comparison) {
        LongFunction<String> worst = from -> comparison
                .worst(from)
                .map(pair -> String.format(Locale.ROOT, "%+.1f%% at %s", pair.error(), Amounts.size(pair.size())))
                .orElse("-");
        System.out.printf(
                Locale.ROOT,
                "| `%s` | %s | %s | %.1f%% | %s | %s |%n",
                comparison.series().name(),
                comparison.series().link(),
                String.join(", ", comparison.fit().costs().settings()),
                comparison.medianError(),
                worst.apply(0),
                worst.apply(Comparison.LARGE));
    }

    private void plotSizes() throws IOException {
        plot(
                "latency",
                sizes(0, 24, 4),
                new SvgPlot.Axis("half a round trip (us)", true, List.of(1L, 10L, 100L, 1000L), Long::toString),
                "stackhpc/hpc-tests, arsenvlad/azure-hc-vm-example and converged-computing/performance-study",
                "csd3-latency",
                "azure-hc-send-lat",
                "azure-hb-latency");
        plot(
                "bandwidth",
                sizes(0, 24, 4),
                linear("payload (GB/s)", 25, 5),
                "stackhpc/hpc-tests, Azure/aks-rdma-infiniband and converged-computing/performance-study",
                "csd3-bw",
                "azure-nd-write-bw",
                "azure-hb-bw");
        plot(
                "dgx",
                sizes(12, 32, 4),
                linear("bus bandwidth (GB/s)", 200, 50),
                "NVIDIA/deepops",
                "dgx-a100-allreduce-2",
                "dgx-a100-allreduce-4");
        plot(
                "h100",
                sizes(24, 34, 2),
                linear("bus bandwidth (GB/s)", 400, 50),
                "xxrjun/nccl-tests-cluster",
                "h100-10x1-allreduce",
                "h100-10x4-allreduce",
                "h100-10x8-allreduce",
                "h100-10x4-alltoall");
    }

    /** Between two powers of two. */
    private static SvgPlot.Axis sizes(int from, int to, int step) {
        return new SvgPlot.Axis(
                "size",
                true,
                IntStream.iterate(from, exponent -> exponent <= to, exponent -> exponent + step)
                        .mapToObj(exponent -> 1L << exponent)
                        .toList(),
                size -> Amounts.size(size).toString());
    }

    private static SvgPlot.Axis linear(String title, long most, long step) {
        return new SvgPlot.Axis(
                title,
                false,
                LongStream.rangeClosed(0, most / step)
                        .map(i -> i * step)
                        .boxed()
                        .toList(),
                Long::toString);
    }

    private void plot(String file, SvgPlot.Axis sizes, SvgPlot.Axis figures, String source, String... names)
            throws IOException {
        SvgPlot plot = new SvgPlot(sizes, figures, NOTE, source);
        for (String name : names) {
            Comparison comparison = requireNonNull(compared.get(name));
            Function<ToDoubleFunction<Comparison.Pair>, List<SvgPlot.Dot>> dots = figure -> comparison.pairs().stream()
                    .filter(pair -> pair.size() >= sizes.ticks().get(0))
                    .map(pair -> new SvgPlot.Dot(
                            (double) pair.size(),
                            plotted(comparison.series().measurement(), pair.size(), figure.applyAsDouble(pair)),
                            pair.isFittedOn()))
                    .toList();
            plot.series(name, dots.apply(Comparison.Pair::measured), dots.apply(Comparison.Pair::simulated));
        }
        plot.writeTo(folder.resolve("hardware-" + file + ".svg"));
    }

    private static double plotted(Measurement measurement, long size, double figure) {
        Operation operation = measurement.operation();
        if (operation.isCollective()) {
            return operation.busFactor(measurement.machines().ranks()) * (double) size / figure;
        }
        return operation.isStream() ? figure : figure / 1000;
    }

    private void plotTree() throws IOException {
        SvgPlot plot = new SvgPlot(
                new SvgPlot.Axis(
                        "hosts",
                        true,
                        BlockingTree.HOSTS.stream().map(Long::valueOf).toList(),
                        Long::toString),
                linear("leaving each host (GB/s)", 14, 2),
                "Lines: Heddle, with nothing fitted. The placement of the measured jobs is not known.",
                "hpc-uk/archer-benchmarks");
        plot.series("measured", overHosts("measured", BlockingTree::measured), List.of());
        for (String placement : List.of("packed", "spread", "random")) {
            plot.series(
                    placement,
                    List.of(),
                    overHosts(
                            placement,
                            series -> BlockingTree.simulated(series, placement).getAverage()));
        }
        plot.writeTo(folder.resolve("hardware-tree.svg"));
    }

    /** Prints them too. */
    private List<SvgPlot.Dot> overHosts(String name, ToDoubleFunction<PublishedSeries> rate) {
        List<SvgPlot.Dot> dots = BlockingTree.HOSTS.stream()
                .map(hosts -> new SvgPlot.Dot(hosts, rate.applyAsDouble(BlockingTree.series(all, hosts)), false))
                .toList();
        System.out.println(dots.stream()
                .map(dot -> String.format(Locale.ROOT, "%.1f", dot.y()))
                .collect(Collectors.joining(" | ", "| " + name + " | ", " |")));
        return dots;
    }
}
