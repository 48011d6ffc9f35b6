package dev.heddle.tests.plan;

import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Small plans, and the CSV files that they export. */
final class Plans {
    static final String STOCK = """
        parts Stock {
          switch Small { ports = 8  rate = 200 Gbps  power = 100 W  price = 1000 $ }
          switch Large { ports = 40  rate = 200 Gbps  units = 2  power = 300 W  price = 4000 $ }
          cable Copper { medium = copper  rate = 200 Gbps  lengths = [1 m: 10 $, 3 m: 30 $] }
          cable Optical { medium = optical  rate = 200 Gbps  power = 2 W  lengths = [5 m: 200 $, 30 m: 300 $] }
          %s
        }
        """;
    static final String TREE =
            "fabric Tree { standard = infiniband(HDR)  topology = leaf_spine(hosts = 8, ports = 8) %s }\n";

    private Plans() {}

    /** Two leaves with four hosts each, and one spine. */
    static Path tree(Path folder, String moreParts, String ofFabric, String layout) {
        return Checkout.write(
                folder.resolve("plan.fabric"),
                STOCK.formatted(moreParts) + TREE.formatted(ofFabric) + "layout Hall on Tree { parts = Stock\n" + layout
                        + "\n}\n");
    }

    static List<Map<String, String>> export(String kind, Path model, Path scratch, Object... options)
            throws IOException {
        String file = Cli.run(Stream.concat(
                                Stream.of("export", kind, model, "--out", Files.createTempDirectory(scratch, kind)),
                                Stream.of(options))
                        .toArray())
                .succeeded()
                .out()
                .strip();
        return new CsvMapper()
                .readerForMapOf(String.class)
                .with(CsvSchema.emptySchema().withHeader())
                .<Map<String, String>>readValues(Path.of(file).toFile())
                .readAll();
    }

    /** The quantity of each part. */
    static Map<String, Integer> bill(Path model, Path scratch) throws IOException {
        return export("bill", model, scratch).stream()
                .collect(Collectors.toMap(row -> row.get("part"), row -> Integer.valueOf(row.get("quantity"))));
    }

    /** The rack of each node that has a cable. */
    static Map<String, String> racks(Path model, Path scratch) throws IOException {
        Map<String, String> racks = new TreeMap<>();
        export("cables", model, scratch)
                .forEach(row -> Stream.of("from", "to")
                        .forEach(end -> racks.put(row.get(end + "_node"), row.get(end + "_rack"))));
        return racks;
    }
}
